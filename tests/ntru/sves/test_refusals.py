"""Every check refuses, all refusals look alike, and none lets a plaintext out."""

import pytest

import pynq_ntru as ntru
from tests.common import keys_for, stock_decrypt
from tests.ntru.sves import packets
from tests.ntru.sves.forgeries import MESSAGE, forgeries
from tests.ntru.sves.model import Scheme, public_polynomial


@pytest.mark.parametrize("name", ["EES401EP1", "EES449EP1", "EES887EP1"])
def test_each_check_refuses_in_the_time_of_a_success(fpga, name):
    keys = keys_for(name)
    sound, forged = forgeries(keys)
    assert stock_decrypt(sound, keys) == MESSAGE
    assert ntru.decrypt_many([sound], keys, overlay=fpga) == [MESSAGE]
    assert ntru.decrypt(sound, keys, overlay=fpga) == MESSAGE
    cycles, texts = fpga.last_cycles, set()
    for defect, ciphertext in forged.items():
        with pytest.raises(ntru.DecryptionError) as error:
            ntru.decrypt(ciphertext, keys, overlay=fpga)
        texts.add(str(error.value))
        assert fpga.last_cycles == cycles, defect
    assert len(texts) == 1


def test_stock_libntru_accepts_only_the_two_known_malleabilities():
    keys = keys_for("EES449EP1")
    accepted = {defect for defect, data in forgeries(keys)[1].items() if stock_decrypt(data, keys)}
    assert accepted == {"last trit 1", "last trit 2", "first unused bit", "last unused bit"}


def test_a_refused_record_is_all_zeros_on_the_bus(fpga):
    keys, scheme, port = keys_for("EES401EP1"), Scheme.named("EES401EP1"), packets.RawPort(fpga)
    sound, forged = forgeries(keys)
    port.exchange(packets.key_request(scheme, public_polynomial(keys), packets.private_terms(keys)))
    answer = port.exchange(packets.decrypt_request(scheme, [sound, *forged.values()]))
    size = packets.message_words(scheme.n) + 1
    assert answer[size - 1] == 1
    assert answer == packets.response(answer[:size] + [0] * size * len(forged))


def test_a_batch_names_its_first_refusal(fpga):
    keys = keys_for("EES659EP1")
    sound, forged = forgeries(keys)
    batch = [sound, sound, forged["last trit 1"], sound, forged["a pair of twos"]]
    with pytest.raises(ntru.DecryptionError) as error:
        ntru.decrypt_many(batch, keys, overlay=fpga, verify=True)
    assert error.value.index == 2
