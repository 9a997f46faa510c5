# Packages one core from hdl/ as IP in ip/<module>. Paths are relative to the working folder.
# Vivado infers the interfaces from the ports' names; `buses` says which it must find.

proc package_core {part vlnv description buses files} {
    lassign [split $vlnv :] vendor library module version
    file delete -force ip/$module
    create_project -force -part $part $module packaging/$module
    add_files -norecurse $files
    set_property top $module [current_fileset]
    update_compile_order -fileset sources_1

    ipx::package_project -root_dir ip/$module -vendor $vendor -library $library \
        -taxonomy /Cryptography -import_files
    set core [ipx::current_core]
    set_property name $module $core
    set_property version $version $core
    set_property display_name $module $core
    set_property description $description $core
    set_property supported_families {zynq Production zynquplus Production} $core

    foreach name $buses {
        set bus [ipx::get_bus_interfaces $name -of_objects $core]
        if {[llength $bus] != 1} {
            error "ERROR: Vivado did not infer the interface $name of $module"
        }
        ipx::associate_bus_interfaces -busif $name -clock aclk $core
        if {$name eq "m_axi"} {
            set_bus_parameters $bus {PROTOCOL AXI3 MAX_BURST_LENGTH 16 SUPPORTS_NARROW_BURST 0}
        }
    }

    ipx::create_xgui_files $core
    ipx::update_checksums $core
    ipx::check_integrity $core
    ipx::save_core $core
    close_project
}

proc set_bus_parameters {bus values} {
    dict for {name value} $values {
        set parameter [ipx::get_bus_parameters $name -of_objects $bus]
        if {[llength $parameter] == 0} {
            set parameter [ipx::add_bus_parameter $name $bus]
        }
        set_property value $value $parameter
    }
}
