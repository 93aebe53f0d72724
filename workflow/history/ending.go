package history

import "strings"

// execution adds an event of the execution as a whole.
func (b *builder) execution(e *event, from *visit) place {
	switch e.verb {
	case started:
		return place{starts: b.root}
	case succeeded:
		b.End, b.root.complete = b.end(Succeeded, e, nil), true
	case timedOut:
		b.End = b.end(TimedOut, e, b.top)
	case aborted:
		b.End = b.end(Aborted, e, b.top)
	case failed:
		b.End = b.end(Failed, e, b.top)
		if !b.End.isAtQuota() { // that is no fault of any state
			b.End = b.end(Failed, e, b.blame(e, from))
		}
	case redriven:
		b.Redriven, b.End, b.again = append(b.Redriven, b.End), End{}, true
		if v := b.top; v == nil {
			return place{starts: b.root}
		} else if v.exited == nil { // it starts afresh, and so does its count of retries
			v.attempts, v.failed, v.failure = nil, false, nil
		}
	default:
	}
	return place{visit: b.top}
}

// blame gives the execution's error to the states that failed with it, and returns the innermost.
func (b *builder) blame(e *event, from *visit) *visit {
	var culprit *visit
	for _, v := range []*visit{b.places[e.blamed()].visit, from, b.top} {
		if culprit == nil && v != nil && v.exited == nil {
			culprit = v
		}
	}
	// One of AWS's own errors may have come from a state's catcher, and not from inside it.
	for culprit != nil && culprit.latest() != nil && culprit.latest().culprit != nil {
		inner := culprit.latest().culprit
		if strings.HasPrefix(e.errorName(), "States.") && (inner.failure == nil || inner.failure.errorName() != e.errorName()) {
			break
		}
		culprit = inner
	}
	if call := e.refusedCall(); call != nil && culprit != nil && culprit.entered.subject == ofState && culprit.attempts == nil {
		culprit.attempts = []*attempt{{scheduled: call, ended: e}}
	}
	culprit.fail(nil)
	for v := culprit; v != nil; v = v.scope.owner {
		v.failure = e
	}
	return culprit
}

func (b *builder) end(status Status, e *event, in *visit) End {
	end := End{Status: status, Event: e.id}
	if status != Running {
		end.Error, end.Cause = e.errorName(), orEmpty(e.Cause)
	}
	if in != nil && in.exited == nil {
		end.State = in.name()
	}
	return end
}
