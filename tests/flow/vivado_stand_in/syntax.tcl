# Defines stand-ins for Vivado's commands that refuse options and arguments it does not have.

# command NAME OPTIONS ARGUMENTS BODY. An option that takes a value is listed with "=" after it.
# BODY sees the options given in the dict `option`, and its ARGUMENTS as a proc would.
proc command {name options arguments body} {
    proc ::$name args [format {
        set option [parse_options %s %s args]
        apply [list [linsert %s 0 option] %s] $option {*}$args
    } [list $name] [list $options] [list $arguments] [list $body]]
}

proc parse_options {name options words_variable} {
    upvar $words_variable words
    set given {}
    set rest {}
    while {[llength $words] > 0} {
        set words [lassign $words word]
        if {![regexp {^-[a-z]} $word]} {
            lappend rest $word
        } elseif {$word in $options} {
            dict set given $word 1
        } elseif {"$word=" in $options && [llength $words] > 0} {
            set words [lassign $words value]
            dict set given $word $value
        } else {
            error "ERROR: $name has no option $word"
        }
    }
    set words $rest
    return $given
}

proc require {condition message} {
    if {![uplevel [list expr $condition]]} {
        error "ERROR: $message"
    }
}

proc read_file {path} {
    set file [open $path]
    set text [read $file]
    close $file
    return $text
}

proc write_file {path text} {
    file mkdir [file dirname $path]
    set file [open $path wb]
    puts -nonewline $file $text
    close $file
}

# What the tests read back: one fact a line.
proc note {args} {
    puts "NOTE [join $args]"
}
