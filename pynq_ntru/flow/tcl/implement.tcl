# Runs the open project through to a bitstream, and leaves what `pynq-ntru build --install` reads:
# overlay.bit, utilization.rpt and, last of all, result.json.

proc implement {settings} {
    dict with settings {}
    launch_runs impl_1 -to_step write_bitstream -jobs 2
    wait_on_run impl_1
    set run [get_runs impl_1]
    if {[get_property PROGRESS $run] ne "100%"} {
        error "ERROR: Vivado did not finish: [get_property STATUS $run]"
    }

    open_run impl_1
    report_utilization -file utilization.rpt
    report_timing_summary -file timing.rpt
    set setup [get_timing_paths -setup -max_paths 1]
    set setup_slack [get_property SLACK $setup]
    set hold_slack [get_property SLACK [get_timing_paths -hold -max_paths 1]]
    if {$setup_slack < 0 || $hold_slack < 0} {
        error "ERROR: timing is missed (set-up slack $setup_slack ns, hold slack $hold_slack ns);\
            see timing.rpt, and ask for less with --clock-mhz"
    }
    set fmax_mhz [expr {1000.0 / ([get_property REQUIREMENT $setup] - $setup_slack)}]

    file copy -force [file join [get_property DIRECTORY $run] overlay_wrapper.bit] overlay.bit
    set result [open result.json w]
    puts $result [format {{"format": 1, "board": "%s", "design": "%s", "m": %d,
        "sources_sha256": "%s", "fmax_mhz": %.3f, "tools": {"vivado": "%s"}}} \
        $board $design $m $sources_sha256 $fmax_mhz [version -short]]
    close $result
    close_project
}
