package main

import (
	"errors"
	"fmt"

	"github.com/sfnx/sfnx/bench/internal/workload"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/value"
)

// agree shows where an answer parts from sfnx's canonical one, if it does.
func agree(compare workload.Comparison, answer []byte, want string) error {
	got, err := compare.Canonical(answer)
	if err != nil || got == want {
		return err
	}
	i := 0
	for i < min(len(got), len(want)) && got[i] == want[i] {
		i++
	}
	i = max(i-20, 0)
	return fmt.Errorf("from byte %d the answer is %.80q, but sfnx's is %.80q", i, got[i:], want[i:])
}

// failing returns a contender that must fail, and is timed up to its message.
func failing[T any](name, codec string, f func() (T, error)) contender {
	run := func() error {
		if _, err := f(); err == nil || err.Error() == "" {
			return errors.New("no error, where one is due")
		}
		return nil
	}
	return contender{name: name, codec: codec, run: run, check: run}
}

// checkCode makes sure that sfnx failed for the reason that the workload intends.
func checkCode(err error, want string) error {
	if e, ok := errors.AsType[*eval.Error](err); ok && string(e.Code) == want {
		return nil
	}
	if _, ok := errors.AsType[*value.ParseError](err); ok && want == workload.BadJSON {
		return nil
	}
	return fmt.Errorf("sfnx should fail with %s, but its error is %.200s", want, fmt.Sprint(err))
}
