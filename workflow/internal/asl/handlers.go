package asl

import (
	"math"
	"slices"
	"strconv"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/value"
)

// Errors that AWS reports, besides eval.Runtime.
const (
	Timeout               = "States.Timeout"
	DataLimitExceeded     = "States.DataLimitExceeded"
	ReferencePathConflict = "States.ReferencePathConflict"
	ToleranceExceeded     = "States.ExceedToleratedFailureThreshold"
	ItemReaderFailed      = "States.ItemReaderFailed"
	QueryEvaluation       = jsonata.QueryEvaluationError
)

// Names that stand for other errors in ErrorEquals.
const (
	All              = "States.ALL"
	TaskFailed       = "States.TaskFailed"
	HeartbeatTimeout = "States.HeartbeatTimeout"
)

// Names that only the specification has.
const (
	NoChoiceMatched        = "States.NoChoiceMatched"
	ResultPathMatchFailure = "States.ResultPathMatchFailure"
	BranchFailed           = "States.BranchFailed"
)

// Reported returns what AWS reports in place of a name, which is mostly the name itself.
func Reported(name string) string {
	switch name {
	case eval.IntrinsicFailure, eval.ParameterPathFailure, NoChoiceMatched:
		return eval.Runtime
	case ResultPathMatchFailure:
		return ReferencePathConflict
	}
	return name
}

// IsCatchable reports whether a retrier or catcher ever sees an error of this name.
func IsCatchable(name string) bool { return name != eval.Runtime }

// Takes reports whether an entry of ErrorEquals matches every catchable error that
// a name stands for. HeartbeatTimeout stands for the Timeout of a missed heartbeat.
func Takes(entry, name string) bool {
	switch entry {
	case name, All:
		return true
	case Timeout:
		return name == HeartbeatTimeout
	case TaskFailed:
		return name != All && name != Timeout && name != HeartbeatTimeout && name != QueryEvaluation
	}
	return false
}

// A Matcher is the ErrorEquals of a retrier or catcher.
type Matcher struct {
	Pointer string // of the retrier or catcher
	Errors  []string
	Unknown *diag.Error // set if a placeholder may add to them
}

// At returns the pointer of one of the error names.
func (m *Matcher) At(i int) string { return m.Pointer + "/ErrorEquals/" + strconv.Itoa(i) }

// Matches reports whether ErrorEquals takes a catchable error, whose name may be
// unknown. The error is a *diag.Error, if a placeholder decides it.
func (m *Matcher) Matches(name value.Value) (bool, error) {
	thrown := ""
	unknown := name.RequireAll()
	if name.Kind() == value.KindString {
		thrown = name.Text()
	}
	for _, entry := range m.Errors {
		if Takes(entry, thrown) && (unknown == nil || entry == All) {
			return true, nil
		}
	}
	if m.Unknown != nil {
		return false, m.Unknown
	}
	if unknown != nil {
		return false, Undecided(m.Pointer+"/ErrorEquals", unknown)
	}
	return false, nil
}

// A Retrier is one entry of Retry, with its defaults filled in.
type Retrier struct {
	Matcher
	Interval, MaxAttempts, Backoff, MaxDelay float64
	FullJitter, HasUnknownKeys               bool
	UnknownAttempts, UnknownSchedule         *diag.Error // set if a placeholder decides MaxAttempts, or the rest
}

// A Catcher is one entry of Catch.
type Catcher struct {
	Matcher
	Exit
}

// handlers compiles the entries of Retry or Catch. Add gets each one's matcher, and
// its fields unless a placeholder stands for the entry or the whole list.
func (f *fields) handlers(name string, add func(Matcher, *fields)) {
	var unknown *diag.Error
	var all string // the pointer of a States.ALL in the entry before
	for entry := range f.noting(&unknown).list(name) {
		if all != "" {
			f.refuse(all, diag.StatesAll, "States.ALL must be in the last entry", "move this entry to the end")
		}
		m := Matcher{Pointer: f.at(name), Unknown: unknown}
		all = ""
		unknown = nil
		if entry != nil {
			m = entry.matcher()
		}
		add(m, entry)
		if slices.Equal(m.Errors, []string{All}) {
			all = m.At(0)
		}
	}
}

func (f *fields) matcher() Matcher {
	m := Matcher{Pointer: f.pointer}
	f.require("ErrorEquals")
	f.nonEmpty("ErrorEquals")
	f = f.noting(&m.Unknown)
	names, _ := f.get("ErrorEquals", value.KindArray)
	for i, name := range names.Elements() {
		if f.expect(name, value.KindString, "an error name", m.At(i)) {
			f.known(name, m.At(i))
		}
		if name.Text() == All && names.Len() > 1 {
			f.refuse(m.At(i), diag.StatesAll, "States.ALL must stand alone in its ErrorEquals", "give it an entry of its own, at the end")
		}
		m.Errors = append(m.Errors, name.Text())
	}
	return m
}

func (f *fields) retry(s *State) {
	f.handlers("Retry", func(m Matcher, entry *fields) {
		r := Retrier{Matcher: m}
		if entry != nil {
			entry = entry.noting(&r.UnknownSchedule)
			r.Interval = entry.number("IntervalSeconds", integers(0, mostSeconds), 1)
			r.MaxAttempts = entry.noting(&r.UnknownAttempts).number("MaxAttempts", integers(0, mostSeconds), 3)
			r.Backoff = entry.number("BackoffRate", decimals(1, math.MaxFloat64), 2)
			r.MaxDelay = entry.number("MaxDelaySeconds", integers(1, 31_622_400), math.Inf(1))
			r.FullJitter = oneOf(entry, "JitterStrategy", "NONE", "FULL") == "FULL"
			r.HasUnknownKeys = entry.object.RequireStructure() != nil
			entry.done("a retrier")
		}
		s.Retry = append(s.Retry, r)
	})
}

func (f *fields) catch(s *State, exit []row) {
	f.handlers("Catch", func(m Matcher, entry *fields) {
		c := Catcher{Matcher: m}
		if entry == nil {
			s.Scope.open()
		} else {
			entry = entry.noting(&c.Next.Unknown)
			entry.require("Next")
			c.Exit = Exit{entry.steps(exit), entry.target("Next")}
			entry.done("a catcher")
		}
		s.Catch = append(s.Catch, c)
	})
}
