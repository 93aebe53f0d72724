package workflow

import (
	"math"
	"math/rand/v2"

	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// retryAndCatch evaluates a Task, Parallel or Map state.
func (v *visit) retryAndCatch() error {
	hasBranches := v.state.Type != asl.Task
	var counts []float64 // of each retrier's retries
	for {
		err := v.attempt()
		failure, canCatch := catchable(err)
		if hasBranches && v.finished && v.fieldFailed { // the branches succeeded before the field failed
			if err := v.record(Event{Kind: BranchesEnded}); err != nil {
				return err
			}
		}
		attempt := Attempt{Err: failure, Retrier: -1}
		if canCatch {
			if counts == nil {
				counts = make([]float64, len(v.state.Retry))
			}
			if err := v.planRetry(&attempt, counts); err != nil {
				return err
			}
		}
		hasAnswer := err == nil || failure != nil && !failure.NoAnswer()
		if hasAnswer && (v.started || v.fieldFailed) {
			v.tell(Event{Kind: AttemptEnded, Attempt: attempt})
		}
		if attempt.Retried {
			counts[attempt.Retrier]++
			if err := v.prepareRetry(attempt); err != nil {
				return err
			}
			continue
		}
		// An error that ends the execution leaves the states around it without an end of their own.
		if hasBranches && (v.started && (v.finished || canCatch) || v.fieldFailed) {
			if err := v.record(Event{Kind: BranchesEnded}); err != nil {
				return err
			}
		}
		if canCatch {
			return v.catch(failure)
		}
		return err
	}
}

// prepareRetry waits as long as a failed attempt's retrier says, and counts the retry.
func (v *visit) prepareRetry(failed Attempt) error {
	v.retries++
	if err := v.pause(failed.Wait, failed.Jitter); err != nil {
		return err
	}
	return v.transition()
}

// planRetry fills in what the first matching retrier makes of a failed attempt.
func (v *visit) planRetry(attempt *Attempt, counts []float64) error {
	for i := range v.state.Retry {
		r := &v.state.Retry[i]
		switch matches, err := v.matches(&r.Matcher, attempt.Err); {
		case err != nil:
			return err
		case !matches:
			continue
		case r.UnknownAttempts != nil:
			return r.UnknownAttempts
		case r.UnknownSchedule != nil && (counts[i] < r.MaxAttempts || r.HasUnknownKeys):
			return r.UnknownSchedule
		}
		attempt.Retrier = i
		attempt.Retried = counts[i] < r.MaxAttempts
		if attempt.Retried {
			attempt.Wait, attempt.Jitter = v.delay(r, counts[i])
		}
		break
	}
	return nil
}

// delay returns the whole seconds before a retry, and their range if it is random.
func (v *visit) delay(r *asl.Retrier, earlier float64) (wait, jitter float64) {
	const longest = 1 << 53 // keeps an overflowing backoff a whole number
	if r.Interval > 0 {
		wait = min(math.Floor(r.Interval*math.Pow(r.Backoff, earlier)), longest)
	}
	if r.FullJitter {
		draw := rand.Int64N
		if v.env.Rand != nil {
			draw = rand.New(v.env.Rand).Int64N
		}
		jitter = min(wait, r.MaxDelay)
		wait = float64(draw(int64(wait) + 1))
	}
	return min(wait, r.MaxDelay), jitter
}

// matches reports whether a retrier or catcher takes a failure, and counts that work.
func (v *visit) matches(m *asl.Matcher, failure *Error) (bool, error) {
	v.run.steps += len(m.Errors)
	return m.Matches(failure.matchedName())
}

// catch hands an error to the first matching catcher, or returns it.
func (v *visit) catch(failure *Error) error {
	for i := range v.state.Catch {
		c := &v.state.Catch[i]
		matches, err := v.matches(&c.Matcher, failure)
		if err != nil {
			return err
		}
		if matches {
			v.exit = &c.Exit
			v.run.steps += len(failure.Cause) / 8
			v.tell(Event{Kind: Caught, Index: i, Err: failure})
			v.stage(asl.ErrorOutput, failure.output())
			return v.take(c.Steps)
		}
	}
	return failure
}
