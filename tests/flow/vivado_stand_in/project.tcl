# Projects, properties, runs and reports. The options are those of UG835, less some that are rare.

set ::parts {xc7z020clg400-1 xczu3eg-sbva484-1-e xczu7ev-ffvc1156-2-e xck26-sfvc784-2LV-c}
set ::project {}
array set ::property {}

command create_project {-part= -force -in_memory -ip} {name folder} {
    require {$::project eq {}} "a project is open already"
    require {[dict get $option -part] in $::parts} "unknown part"
    set ::project [dict create folder $folder part [dict get $option -part] files {}]
    array unset ::property
}
command close_project {-delete} {} {set ::project {}}
command current_project {} {} {return project}
command current_fileset {-constrset -simset} {} {return fileset}
command update_compile_order {-force_gui -fileset=} {} {}
command version {-short} {} {return 2022.1}

command add_files {-fileset= -of_objects= -norecurse -copy_to= -force -scan_for_includes} {files} {
    foreach path $files {
        require {[file isfile $path]} "no file $path"
        dict lappend ::project files $path
    }
}
command get_files {-regexp -nocase -filter= -all -of_objects=} {name} {
    require {$name eq "$::design.bd"} "no file $name in the project"
    return $name
}

command set_property {-dict=} {args} {
    set values [expr {[dict exists $option -dict] ? [dict get $option -dict] : [lrange $args 0 1]}]
    require {[llength $args] == ([dict exists $option -dict] ? 1 : 3)} "bad set_property $args"
    set object [lindex $args end]
    dict for {name value} $values {
        require {$name in [settable_properties $object]} "$object has no property $name"
        set ::property($object,$name) $value
        note set $object $name $value
    }
}
command get_property {-min -max} {name object} {return $::property($object,$name)}

proc settable_properties {object} {
    switch -glob $object {
        project {return ip_repo_paths}
        fileset {return top}
        core {return {name version display_name description supported_families}}
        bus_parameter:* {return value}
        cell:* {return [dict get $::catalog $::cell([string range $object 5 end]) properties]}
    }
}

proc setting {name default} {
    expr {[info exists ::env($name)] ? $::env($name) : $default}
}

command launch_runs {-jobs= -scripts_only -dir= -to_step= -next_step -force} {run} {
    require {$run eq "impl_1" && [dict get $option -to_step] eq "write_bitstream"} "no bitstream"
    set top $::property(fileset,top)
    require {"$top.v" in [lmap path [dict get $::project files] {file tail $path}]} "no top $top"
    set folder [file normalize [dict get $::project folder]/runs/impl_1]
    set part [string map {xc7z020clg400-1 7z020clg400} [dict get $::project part]]
    set bit [binary format H* 00090ff00ff00ff00ff0000001]
    foreach {tag text} [list a $top b $part c 2026/01/01 d 12:00:00] {
        append bit $tag [binary format S [expr {[string length $text] + 1}]] $text \0
    }
    write_file $folder/$top.bit "${bit}e[binary format I 4]data"
    array set ::property [list run,DIRECTORY $folder run,PROGRESS 0% run,STATUS "Running"]
}
command wait_on_run {-timeout=} {run} {
    set ::property(run,PROGRESS) [setting PROGRESS 100%]
    set ::property(run,STATUS) [setting STATUS "write_bitstream Complete!"]
}
command get_runs {-regexp -nocase -filter= -of_objects=} {name} {return run}
command open_run {-name= -pr_config=} {run} {set ::opened 1}

command get_timing_paths {-from= -to= -delay_type= -setup -hold -max_paths= -nworst=} {} {
    require {[info exists ::opened]} "no open design"
    array set ::property [list setup,REQUIREMENT 6.667 setup,SLACK [setting SETUP_SLACK 1.667] \
        hold,SLACK [setting HOLD_SLACK 0.02]]
    expr {[dict exists $option -hold] ? "hold" : "setup"}
}
command report_timing_summary {-delay_type= -max_paths= -file= -append -return_string} {} {
    write_file [dict get $option -file] {}
}
command report_utilization {-file= -append -cells= -return_string -hierarchical} {} {
    set block [expr {[string match xc7* [dict get $::project part]] ? "Slice" : "CLB"}]
    write_file [dict get $option -file] "
|          Site Type         | Used | Fixed | Prohibited | Available | Util% |
| $block LUTs                | 2100 |     0 |          0 |     53200 |  3.95 |
|   LUT as Logic             | 1900 |     0 |          0 |     53200 |  3.57 |
| $block Registers           | 3200 |     0 |          0 |    106400 |  3.01 |
| Block RAM Tile    |  4.5 |     0 |          0 |       140 |  3.21 |
"
}
