# The IP packager. Like the real one, it infers a core's interfaces from its ports' names,
# and from their X_INTERFACE_INFO attributes.

namespace eval ipx {}

# The streams that attributes name. Each must be whole, and run one way.
proc labelled_streams {text} {
    set label {X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 (\w+) (\w+)" \*\)\s+(in|out)put}
    set streams {}
    foreach {_ bus signal side} [regexp -all -inline $label $text] {
        require {$signal in {TDATA TVALID TREADY TLAST}} "AXI4-Stream has no $signal"
        require {![dict exists $streams $bus $signal]} "$bus has $signal twice"
        dict set streams $bus $signal [expr {($side eq "in") == ($signal eq "TREADY")}]
    }
    dict for {bus signals} $streams {
        foreach signal {TDATA TVALID TREADY} {
            require {[dict exists $signals $signal]} "$bus has no $signal"
        }
        require {[llength [lsort -unique [dict values $signals]]] == 1} "$bus runs both ways"
    }
    dict keys $streams
}

command ipx::package_project {-root_dir= -vendor= -library= -taxonomy= -import_files -force} {} {
    set top $::property(fileset,top)
    set names [lmap path [dict get $::project files] {file tail $path}]
    foreach path [dict get $::project files] {
        set text [read_file $path]
        foreach {_ header} [regexp -all -inline {`include "([\w.]+)"} $text] {
            require {$header in $names} "$path includes $header, which is not in the project"
        }
        if {[file tail $path] eq "$top.v"} {
            set ports [regexp -all -inline {(?:in|out)put +\w+ +(?:\[[^]]+\] *)?\w+} $text]
            set labelled [labelled_streams $text]
            set parameters [lmap {_ name} [regexp -all -inline {parameter integer (\w+)} $text] {
                string cat CONFIG. $name
            }]
        }
    }
    set ports [lmap port $ports {regexp -inline {\w+$} $port}]
    set buses $labelled
    foreach port $ports {
        regexp {^([sm]_axis?)_(?:ar|t)valid$} $port _ bus
        if {[info exists bus] && $bus ni $buses} {lappend buses $bus}
    }
    set ::core [dict merge $option [dict create buses $buses clocked {} properties $parameters \
        pins [lsearch -all -inline -not -regexp $ports {^[sm]_axi}]]]
}
command ipx::current_core {} {} {return core}
command ipx::get_bus_interfaces {-of_objects=} {name} {
    lsearch -all -inline [dict get $::core buses] $name
}
command ipx::associate_bus_interfaces {-busif= -clock= -reset=} {core} {
    require {[dict get $option -clock] in [dict get $::core pins]} "no such clock"
    dict lappend ::core clocked [dict get $option -busif]
}
command ipx::get_bus_parameters {-of_objects=} {name} {}
command ipx::add_bus_parameter {} {name bus} {return bus_parameter:$bus.$name}
command ipx::create_xgui_files {} {core} {}
command ipx::update_checksums {} {core} {}
command ipx::check_integrity {} {core} {
    set buses [dict get $::core buses]
    require {[lsort $buses] eq [lsort [dict get $::core clocked]]} "one of $buses has no clock"
}
command ipx::save_core {} {core} {
    set vlnv [join [list [dict get $::core -vendor] [dict get $::core -library] \
        $::property(core,name) $::property(core,version)] :]
    dict set ::core segments s_axi/reg0
    dict set ::core spaces [lsearch -all -inline [dict get $::core buses] m_axi]
    write_file [dict get $::core -root_dir]/component.xml [list $vlnv $::core]
    note packaged $vlnv {*}[dict get $::core buses]
}

command update_ip_catalog {-rebuild -add_ip= -repo_path=} {} {
    foreach folder $::property(project,ip_repo_paths) {
        foreach component [glob -directory $folder */component.xml] {
            dict set ::catalog {*}[read_file $component]
        }
    }
}
