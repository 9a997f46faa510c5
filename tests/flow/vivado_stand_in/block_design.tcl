# IP integrator. The names of Xilinx's IP, its properties, pins and address segments are those in
# block designs that Vivado has exported. `pins` and `buses` list what must be connected; those
# under `with` exist only while that property is 1.

set ::catalog {
    xilinx.com:ip:processing_system7 {
        properties {
            CONFIG.PCW_FPGA0_PERIPHERAL_FREQMHZ CONFIG.PCW_USE_M_AXI_GP0 CONFIG.PCW_USE_S_AXI_HP0
            CONFIG.PCW_S_AXI_HP0_DATA_WIDTH
        }
        pins {FCLK_CLK0 FCLK_RESET0_N}
        spaces Data
        with {
            CONFIG.PCW_USE_M_AXI_GP0 {pins M_AXI_GP0_ACLK buses M_AXI_GP0}
            CONFIG.PCW_USE_S_AXI_HP0 {
                pins S_AXI_HP0_ACLK buses S_AXI_HP0 segments S_AXI_HP0/HP0_DDR_LOWOCM
            }
        }
    }
    xilinx.com:ip:zynq_ultra_ps_e {
        properties {
            CONFIG.PSU__FPGA_PL0_ENABLE CONFIG.PSU__CRL_APB__PL0_REF_CTRL__SRCSEL
            CONFIG.PSU__CRL_APB__PL0_REF_CTRL__FREQMHZ CONFIG.PSU__USE__M_AXI_GP0
            CONFIG.PSU__USE__M_AXI_GP1 CONFIG.PSU__USE__M_AXI_GP2 CONFIG.PSU__USE__S_AXI_GP2
            CONFIG.PSU__MAXIGP0__DATA_WIDTH CONFIG.PSU__SAXIGP2__DATA_WIDTH
        }
        pins {pl_clk0 pl_resetn0}
        spaces Data
        with {
            CONFIG.PSU__USE__M_AXI_GP0 {pins maxihpm0_fpd_aclk buses M_AXI_HPM0_FPD}
            CONFIG.PSU__USE__M_AXI_GP2 {pins maxihpm0_lpd_aclk buses M_AXI_HPM0_LPD}
            CONFIG.PSU__USE__S_AXI_GP2 {
                pins saxihp0_fpd_aclk buses S_AXI_HP0_FPD segments SAXIGP2/HP0_DDR_LOW
            }
        }
    }
    xilinx.com:ip:proc_sys_reset {
        pins {slowest_sync_clk ext_reset_in interconnect_aresetn peripheral_aresetn}
    }
    xilinx.com:ip:smartconnect {
        properties {CONFIG.NUM_SI CONFIG.NUM_MI}
        pins {aclk aresetn}
        buses {S00_AXI M00_AXI}
    }
}
set ::connected {}

# Every pin, bus, address space or segment in the design, by its path.
proc objects {kind} {
    set found {}
    foreach {name vlnv} [array get ::cell] {
        set ip [dict merge {with {}} [dict get $::catalog $vlnv]]
        set groups [list $ip]
        dict for {switch group} [dict get $ip with] {
            set key cell:$name,$switch
            # Of these ports, only the low-power master is on by default.
            set on [string match *M_AXI_GP2 $switch]
            if {[info exists ::property($key)] ? $::property($key) : $on} {lappend groups $group}
        }
        foreach group $groups {
            foreach item [dict get [dict merge [list $kind {}] $group] $kind] {
                lappend found $name/$item
            }
        }
    }
    return $found
}

foreach {getter kind} {pins pins intf_pins buses addr_spaces spaces addr_segs segments} {
    command get_bd_$getter {-regexp -hierarchical -filter= -of_objects=} {pattern} [format {
        set found [lsearch -all -inline [objects %s] $pattern]
        require {[llength $found] == 1} "nothing matches $pattern"
        return $found
    } $kind]
}

command create_bd_design {-dir= -cell=} {name} {set ::design $name}
command create_bd_cell {-vlnv= -type= -reference= -revision=} {name} {
    require {[dict exists $::catalog [dict get $option -vlnv]]} "no IP [dict get $option -vlnv]"
    require {![info exists ::cell($name)]} "$name exists already"
    set ::cell($name) [dict get $option -vlnv]
    return cell:$name
}
command connect_bd_net {-net= -boundary_type=} {source sink} {
    require {$sink ni $::connected} "$sink has two drivers"
    lappend ::connected $source $sink
    note net $source $sink
}
command connect_bd_intf_net {-intf_net= -boundary_type=} {master slave} {
    require {[string match -nocase */m* $master] && [string match -nocase */s* $slave]} \
        "$master and $slave are not a master and a slave"
    lappend ::connected $master $slave
    note bus $master $slave
}
command assign_bd_address {-target_address_space= -offset= -range= -force} {segment} {
    set option [dict merge {-offset any -range all} $option]
    note map [dict get $option -target_address_space] $segment \
        [dict get $option -offset] [dict get $option -range]
}
command validate_bd_design {-force -design=} {} {
    foreach object [concat [objects pins] [objects buses]] {
        require {$object in $::connected} "$object is not connected"
    }
}
command save_bd_design {} {} {}
command generate_target {-force} {target file} {}
command make_wrapper {-top -testbench -inst_template -fileset= -import -force} {file} {
    set wrapper [file normalize [dict get $::project folder]/${::design}_wrapper.v]
    write_file $wrapper {}
    return $wrapper
}
