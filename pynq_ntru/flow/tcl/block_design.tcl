# The block design of an overlay: the processor, one clock, and the core `ntru`.
#
# No board preset is applied. The processor is set up when the board boots, and of its settings
# only the fabric's clock and ports reach a bitstream.

proc add_ip {name vlnv {configuration {}}} {
    set cell [create_bd_cell -type ip -vlnv $vlnv $name]
    if {[llength $configuration] > 0} {
        set_property -dict $configuration $cell
    }
}

# Each of these two adds the cell `processor`, and returns the names of what is connected to it.
proc add_zynq7 {clock_mhz has_dma} {
    set configuration [list \
        CONFIG.PCW_FPGA0_PERIPHERAL_FREQMHZ $clock_mhz \
        CONFIG.PCW_USE_M_AXI_GP0 1 \
        CONFIG.PCW_USE_S_AXI_HP0 $has_dma]
    if {$has_dma} {
        lappend configuration CONFIG.PCW_S_AXI_HP0_DATA_WIDTH 64
    }
    add_ip processor xilinx.com:ip:processing_system7 $configuration
    return {
        clock FCLK_CLK0   reset FCLK_RESET0_N
        control M_AXI_GP0 control_clock M_AXI_GP0_ACLK
        memory S_AXI_HP0  memory_clock S_AXI_HP0_ACLK   ddr S_AXI_HP0/HP0_DDR_LOWOCM
    }
}

proc add_zynq_ultrascale {clock_mhz has_dma} {
    set configuration [list \
        CONFIG.PSU__FPGA_PL0_ENABLE 1 \
        CONFIG.PSU__CRL_APB__PL0_REF_CTRL__SRCSEL IOPLL \
        CONFIG.PSU__CRL_APB__PL0_REF_CTRL__FREQMHZ $clock_mhz \
        CONFIG.PSU__USE__M_AXI_GP0 1 \
        CONFIG.PSU__MAXIGP0__DATA_WIDTH 32 \
        CONFIG.PSU__USE__M_AXI_GP1 0 \
        CONFIG.PSU__USE__M_AXI_GP2 0 \
        CONFIG.PSU__USE__S_AXI_GP2 $has_dma]
    if {$has_dma} {
        lappend configuration CONFIG.PSU__SAXIGP2__DATA_WIDTH 64
    }
    add_ip processor xilinx.com:ip:zynq_ultra_ps_e $configuration
    return {
        clock pl_clk0          reset pl_resetn0
        control M_AXI_HPM0_FPD control_clock maxihpm0_fpd_aclk
        memory S_AXI_HP0_FPD   memory_clock saxihp0_fpd_aclk   ddr SAXIGP2/HP0_DDR_LOW
    }
}

proc connect {source args} {
    foreach sink $args {
        connect_bd_net [get_bd_pins $source] [get_bd_pins $sink]
    }
}

# Joins two AXI ports through a SmartConnect, which converts between their protocols.
proc bridge {name master slave clock} {
    add_ip $name xilinx.com:ip:smartconnect {CONFIG.NUM_SI 1 CONFIG.NUM_MI 1}
    connect_bd_intf_net [get_bd_intf_pins $master] [get_bd_intf_pins $name/S00_AXI]
    connect_bd_intf_net [get_bd_intf_pins $name/M00_AXI] [get_bd_intf_pins $slave]
    connect $clock $name/aclk
    connect resets/interconnect_aresetn $name/aresetn
}

proc create_overlay {settings} {
    dict with settings {}
    create_project -force -part $part overlay project
    set_property ip_repo_paths [list [file normalize ip]] [current_project]
    update_ip_catalog
    create_bd_design overlay

    set ps [add_$family $clock_mhz $has_dma]
    set clock processor/[dict get $ps clock]
    add_ip resets xilinx.com:ip:proc_sys_reset
    add_ip ntru $vlnv [list CONFIG.M $m]
    connect $clock resets/slowest_sync_clk ntru/aclk processor/[dict get $ps control_clock]
    connect processor/[dict get $ps reset] resets/ext_reset_in
    connect resets/peripheral_aresetn ntru/aresetn

    bridge control_bus processor/[dict get $ps control] ntru/s_axi $clock
    assign_bd_address -offset $base_address -range $address_span \
        -target_address_space [get_bd_addr_spaces processor/Data] [get_bd_addr_segs ntru/s_axi/*]
    if {$has_dma} {
        connect $clock processor/[dict get $ps memory_clock]
        bridge memory_bus ntru/m_axi processor/[dict get $ps memory] $clock
        assign_bd_address -target_address_space [get_bd_addr_spaces ntru/m_axi] \
            [get_bd_addr_segs processor/[dict get $ps ddr]]
    }

    validate_bd_design
    save_bd_design
    generate_target all [get_files overlay.bd]
    add_files -norecurse [list [make_wrapper -top [get_files overlay.bd]]]
    set_property top overlay_wrapper [current_fileset]
    update_compile_order -fileset sources_1
}
