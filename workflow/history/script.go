package history

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/rerun"
)

// A Script makes a plain run go as a replay went.
type Script struct {
	Input, Mocks value.Value
	Context      value.Value // null unless the run needs it
	Seed         int64

	Outcomes  int  // in the mocks
	HadTokens bool // task tokens were replaced with sfnx's example
}

// Script returns the data with which a run that has no history ends as the replay did. It
// holds the recorded input and outcomes, less any task tokens.
func (r *Replay) Script(ctx context.Context) (*Script, error) {
	if r.Failure != nil && r.Failure.NoAnswer() {
		return nil, errors.New("the replay stops before the machine's end; give mocks for the tasks that follow")
	}
	scrub := newScrubber(r.History, r.facts.tokens)
	input := scrub.value(r.History.Input)
	for _, timed := range []bool{false, true} { // durations are left out, unless they decide how it ends
		for _, context := range r.contexts(input, scrub) {
			script := &Script{Input: input, Context: context}
			var err error
			_, ok := rerun.FindSeed(func(seed int64, random rand.Source) bool {
				script.Seed = seed
				err = r.rehearse(ctx, script, scrub, timed)
				return err == nil && r.isActedOutBy(ctx, script, random)
			})
			if err != nil {
				return nil, err
			} else if ok {
				script.HadTokens = scrub.replaced
				return script, nil
			}
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return nil, errors.New("a run with mocks does not go as the replay did, since that rests on what a case cannot hold, " +
		"such as a UUID, a time or which branch is first; if one is the execution's name, give a context with Execution.Id")
}

// contexts returns those to try: the default one, and the execution's own. That comes first
// if the machine reads it.
func (r *Replay) contexts(input value.Value, scrub *scrubber) []value.Value {
	own, _ := r.machine.Context(r.machine.StartAt(), workflow.Env{Input: input, Start: r.History.Start})
	own = scrub.value(r.facts.over(own))
	for _, field := range execution.Fields() {
		reads := func(s *asl.State) bool { return len(s.ReadsOf(field.Keys...)) > 0 }
		if field.MadeUp && field.IsPerExecution() && slices.ContainsFunc(r.machine.Model().States, reads) {
			return []value.Value{own}
		}
	}
	return []value.Value{{}, own}
}

// isActedOutBy reports whether a script ends as the replay did.
func (r *Replay) isActedOutBy(ctx context.Context, script *Script, random rand.Source) bool {
	mocks, err := workflow.ParseMocks(script.Mocks, "")
	if err != nil {
		return false
	}
	run, err := r.machine.Machine.Run(ctx, workflow.Env{Input: script.Input, Context: script.Context, Mocks: mocks, Rand: random})
	if failure, failed := errors.AsType[*workflow.Error](err); failed || r.Failure != nil {
		return failed && r.Failure != nil && failure.Name == r.Failure.Name && (failure.State == r.Failure.State || failure.Name == asl.Timeout)
	}
	return err == nil && slices.Equal(r.sureRoute(run.Entered), r.sureRoute(r.Entered))
}

// sureRoute returns the states of a route whose visits do not rest on timing, in a fixed order.
// How far a branch gets before another one fails is a matter of timing.
func (r *Replay) sureRoute(entered []string) []string {
	return slices.DeleteFunc(slices.Sorted(slices.Values(entered)), func(name string) bool {
		return r.interrupted && r.machine.Model().ByName[name].Scope.Parent != nil
	})
}
