"""Every set's answers, in software and through the `ntt` overlay."""

import random

import pytest

from pynq_ntru import kem
from tests.common import flip
from tests.kem.nist import file_digest, first_digest
from tests.lattice.schemes import SETS, rejection_of

# SHA-256 of the first case, and of the file of 100, that each reference writes from NIST's seed:
# pq-crystals/kyber at 5d23a27 and its branch round2, and newhopecrypto/newhope at 276551a.
DIGESTS = {
    "Kyber512-R1": (
        "0cac7daf204d7efc87f2718b66167ebba1f4be9c07468c5e2dd17e7004818591",
        "cc48b6538050725c804e0a2650df26324f1533e29ff6803e53369170d9d6e488",
    ),
    "Kyber768-R1": (
        "fbb2f010aace06bad1b0e2217371bdaab35d2c3ea57567bcf93c34fc68b9eaea",
        "4108a6b6ec49f6d8382e5b12d8aba134fef6285fb87f5b6a140c1679c25fcdaf",
    ),
    "Kyber1024-R1": (
        "bcb1b4c8109652be5e6a54c05bec82502fd2c1881d8400f7409689a9e11169c5",
        "3e7df2281a4daf457d26854ed167503c1b5c82bd0da27995536d7a6c2e99b2d1",
    ),
    "Kyber512-R2": (
        "bdd9b46001de4595a4f185aec8d5d04d217705e65e10711c99fa3f0ac3d61c21",
        "0da040de6aa757004315e18bfca4f25f6f9cd86e676bc87feb44cd87f3687db8",
    ),
    "Kyber768-R2": (
        "d6dbb9399d1ba4ee2d986de3e54a461256b91d6c2f9b90ad2410cf41e09b64d1",
        "6a9a983f3a003117c00f2adf8a1b42692429d40fd99ad12462caeb48e737a6eb",
    ),
    "Kyber1024-R2": (
        "b4b4fc1c2cbbb182252d2822ccb8cb704bcfe876122635c5dfa48ddc09b6e73f",
        "9e6441f6f77cd33ba2b7e1324ec66e7623808fe91896e7f06ee054e3a8645e93",
    ),
    "NewHope512": (
        "4290da64305e70e65766be5d4e488dee2b4b238172876ceefc931934b6964a7d",
        "abcd4809dd7580c281a91b41345d7866944c49124b6381f52633d3b5a2203944",
    ),
    "NewHope1024": (
        "4a21f329bb5402a90d343af01ec1c8bc8ffffa8098cb0b89e1d2129f5157a073",
        "74bb5fa3bf0795dcc72cda56816b76a0abf2dca428a4fbf45a213fb14d577d16",
    ),
}


def title_of(name):
    return f"{name}-CCAKEM" if name.startswith("NewHope") else name.partition("-")[0]


@pytest.mark.parametrize("name", SETS)
def test_sizes_are_the_specifications(name):
    params = kem.PARAMETER_SETS[name]
    sizes = params.public_key_bytes, params.private_key_bytes, params.ciphertext_bytes
    assert (*sizes, params.category) == SETS[name]
    assert params.designs == (("ntt",) if name in DIGESTS else ("ntt", "mlkem"))


@pytest.mark.parametrize("name", DIGESTS)
def test_the_references_100_cases_in_software(name):
    assert file_digest(name, title=title_of(name)) == DIGESTS[name][1]


@pytest.mark.parametrize("name", DIGESTS)
def test_the_references_first_case_in_the_fabric(name, fpga):
    assert first_digest(name, fpga) == DIGESTS[name][0]


@pytest.mark.long
@pytest.mark.parametrize("name", DIGESTS)
def test_the_references_100_cases_in_the_fabric(name, fpga):
    assert file_digest(name, fpga, title_of(name)) == DIGESTS[name][1]


@pytest.mark.parametrize("name", SETS)
def test_a_false_ciphertext_gives_the_secret_of_rejection(name, overlay):
    """The slightest changes still decrypt, so only the comparison can catch them."""
    rng = random.Random(name)
    keys = kem.generate_keypair(name, rng=rng.randbytes)
    ciphertext, _ = kem.encapsulate(keys.public, rng=rng.randbytes)
    size = len(ciphertext)
    false = [flip(ciphertext, bit) for bit in (0, 8 * size - 257, 8 * size - 1)]
    false += [b"\xff" * size, rng.randbytes(size)]
    expected = [rejection_of(name, keys.private, each) for each in false]
    assert kem.decapsulate_many(false, keys.private, overlay=overlay) == expected
