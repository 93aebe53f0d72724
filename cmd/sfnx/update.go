package main

import (
	"os"
	"os/signal"
	"syscall"
)

// This file has what sfnx test --update needs to rewrite a golden file safely.

// holdSignals runs f to its end, so that it leaves no temporary file, and returns any
// signal that would have ended the process meanwhile.
func holdSignals(f func()) os.Signal {
	signals := make(chan os.Signal, 1)
	for _, ending := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGABRT} {
		if !signal.Ignored(ending) { // as nohup has it
			signal.Notify(signals, ending)
		}
	}
	f()
	signal.Stop(signals)
	close(signals)
	return <-signals
}

// update rewrites the expectations of the failed cases, which then count as passed.
func (f *testedFile) update() error {
	updated, err := f.Update(f.results)
	for i := 0; len(updated) > 0; i++ { // both are in the file's order
		if f.results[i].Case == updated[0] {
			updated = updated[1:]
			f.results[i].Failure = ""
			f.updated = append(f.updated, f.results[i])
		}
	}
	return err
}
