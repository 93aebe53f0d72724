package workflow

import (
	"errors"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// A Director steers a run, as a replay does. It may let time pass, answer a call, and put
// a value of its own in place of a computed one. Like [Machine.Model], it is for the
// packages under workflow, and may change in any release.
type Director interface {
	// Enter is called before a state is entered. It may change the input.
	Enter(Scene) error

	// Take takes a step in place of the runner, and returns the data that it gives.
	Take(Scene, *asl.Step) (value.Value, error)

	// Pause lets pass the time of a Wait state, or that before a retry. If the time was
	// drawn at random, jitter is the most that it could be.
	Pause(s Scene, seconds, jitter float64) error

	// Leave is called when a state has ended, with its failure if it has one. It is
	// not called if the state is stopped from outside.
	Leave(Scene, *Error)
}

// A Scene is a visit to a state, as a [Director] sees it. It too may change in any release.
type Scene struct{ v *visit }

// State returns the state in hand.
func (s Scene) State() *asl.State { return s.v.state }

// Branch returns the branch or iteration, which is nil at the top level.
func (s Scene) Branch() *Branch { return s.v.thread.branch }

// Env returns what the state's fields read.
func (s Scene) Env() *asl.Env { return &s.v.env }

// Context returns $$, even if the state does not read it.
func (s Scene) Context() value.Value {
	return s.v.thread.contextFor(s.v.state, s.v.entered, s.v.retries)
}

// Next returns the name of the state that follows one which has ended well.
func (s Scene) Next() string { return s.v.exit.Next.Name }

// Now returns the seconds of virtual time so far.
func (s Scene) Now() float64 { return s.v.run.now }

// Sleep lets virtual time pass. Its error must be handed on.
func (s Scene) Sleep(seconds float64) error { return s.v.thread.sleep(seconds) }

// Take takes a step as the runner would.
func (s Scene) Take(step *asl.Step) (value.Value, error) {
	data, err := s.v.do(step)
	return data, inState(s.v.state, err)
}

// Answer takes the step of a task, an ItemReader or a Map's iterations with an outcome
// that is written as in a mock.
func (s Scene) Answer(step *asl.Step, mock value.Value) (value.Value, error) {
	o, err := parseOutcome(mock)
	if err != nil {
		return value.Value{}, err
	}
	s.v.given = &o
	defer func() { s.v.given = nil }()
	return s.Take(step)
}

// Choose takes the step of a Choice state. Decide has the last word on each rule that is tried.
func (s Scene) Choose(step *asl.Step, decide func(rule int, holds bool, err error) (bool, error)) error {
	return s.v.choose(step, decide)
}

// pause sleeps in a Wait state, or before a retry.
func (v *visit) pause(seconds, jitter float64) error {
	if director := v.run.env.Director; director != nil {
		return director.Pause(Scene{v}, seconds, jitter)
	}
	return v.thread.sleep(seconds)
}

// tellDirector tells any director how a state has ended, unless something outside the state stopped it.
func (v *visit) tellDirector(err error) {
	if v.run.env.Director == nil {
		return
	}
	failure, failed := errors.AsType[*Error](err)
	if err == nil || failed && (failure.Name != asl.Timeout || failure.ends == nil) {
		v.run.env.Director.Leave(Scene{v}, failure)
	}
}
