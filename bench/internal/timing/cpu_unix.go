//go:build unix

package timing

import (
	"syscall"
	"time"
)

// cpuTime returns the time that all of this process's threads have run.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
