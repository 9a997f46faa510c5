"""The `.hwh` file, from which pynq learns an overlay's clocks, IP and registers."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from .boards import ZYNQ_7000, ZYNQ_ULTRASCALE, Board
from .designs import Design
from .registers import ADDRESS_SPAN, Register, registers_of

INSTANCE = "ntru"
DOWNLOAD_MHZ = 100
_AXI = "xilinx.com:interface:aximm:1.0"


def _add_values(parent: Element, tag: str, values: dict[str, object]) -> None:
    for name, value in values.items():
        SubElement(parent, tag, NAME=name, VALUE=str(value))


def _add_module(modules: Element, instance: str, vlnv: str, port: str, role: str) -> Element:
    kind = vlnv.split(":")[2]
    module = SubElement(
        modules, "MODULE", INSTANCE=instance, FULLNAME=f"/{instance}", VLNV=vlnv, MODTYPE=kind
    )
    SubElement(SubElement(module, "BUSINTERFACES"), "BUSINTERFACE", NAME=port, TYPE=role, VLNV=_AXI)
    return module


def _processor_parameters(board: Board, design: Design) -> dict[str, object]:
    divisor = round(board.pll_mhz / DOWNLOAD_MHZ)
    parameters: dict[str, object] = {}
    for clock in range(4):
        control = f"PSU__CRL_APB__PL{clock}_REF_CTRL__"
        # pynq 4 reads this UltraScale+ name on a Zynq-7000 too.
        parameters[f"{control}ACT_FREQMHZ"] = DOWNLOAD_MHZ
        if board.family == ZYNQ_7000:
            control = f"PCW_FCLK{clock}_PERIPHERAL_"
            parameters[f"PCW_FPGA_FCLK{clock}_ENABLE"] = int(clock == 0)
            parameters[f"{control}CLKSRC"] = "IO PLL"
        else:
            parameters[f"PSU__FPGA_PL{clock}_ENABLE"] = int(clock == 0)
            parameters[f"{control}SRCSEL"] = "IOPLL"
        parameters |= {f"{control}DIVISOR0": divisor, f"{control}DIVISOR1": 1}
    if board.family == ZYNQ_ULTRASCALE:
        # pynq sets the widths of HPM0_FPD and HP0_FPD from these.
        parameters["C_MAXIGP0_DATA_WIDTH"] = 32
        if design.has_dma:
            parameters["C_SAXIGP2_DATA_WIDTH"] = 64
    return parameters


def _add_processor(modules: Element, board: Board, design: Design) -> None:
    vlnv, port = board.family.processor_ip, board.family.control_port
    processor = _add_module(modules, "processor", vlnv, port, "MASTER")
    processor.set("IS_PL", "FALSE")
    parameters = _processor_parameters(board, design)
    _add_values(SubElement(processor, "PARAMETERS"), "PARAMETER", parameters)
    SubElement(
        SubElement(processor, "MEMORYMAP"),
        "MEMRANGE",
        INSTANCE=INSTANCE,
        ADDRESSBLOCK="registers",
        BASEVALUE=f"0x{board.base_address:08X}",
        HIGHVALUE=f"0x{board.base_address + ADDRESS_SPAN - 1:08X}",
        MEMTYPE="REGISTER",
        MASTERBUSINTERFACE=port,
        SLAVEBUSINTERFACE="s_axi",
    )


def _add_register(registers: Element, register: Register) -> None:
    element = SubElement(registers, "REGISTER", NAME=register.name)
    properties: dict[str, object] = {
        "DESCRIPTION": register.description,
        "ADDRESS_OFFSET": register.offset,
        "SIZE": 32,
        "ACCESS": register.access,
        "IS_ENABLED": "true",
    }
    _add_values(element, "PROPERTY", properties)
    fields = SubElement(element, "FIELDS")
    for field in register.fields:
        properties = {
            "DESCRIPTION": field.description,
            "BIT_OFFSET": field.offset,
            "BIT_WIDTH": field.width,
            "ACCESS": register.access,
        }
        _add_values(SubElement(fields, "FIELD", NAME=field.name), "PROPERTY", properties)


def render_hwh(board: Board, design: Design, m: int) -> str:
    """The `.hwh` text for `design` with `m` units on `board`."""
    system = Element("EDKSYSTEM")
    SubElement(system, "SYSTEMINFO", NAME=design.module, DEVICE=board.part)
    SubElement(system, "EXTERNALPORTS")
    modules = SubElement(system, "MODULES")
    _add_processor(modules, board, design)

    core = _add_module(modules, INSTANCE, design.vlnv, "s_axi", "SLAVE")
    _add_values(SubElement(core, "PARAMETERS"), "PARAMETER", {"M": m})
    blocks = SubElement(core, "ADDRESSBLOCKS")
    block = SubElement(
        blocks, "ADDRESSBLOCK", NAME="registers", INTERFACE="s_axi", USAGE="register"
    )
    registers = SubElement(block, "REGISTERS")
    for register in registers_of(design):
        _add_register(registers, register)

    indent(system)
    return tostring(system, encoding="unicode") + "\n"
