package trail

import (
	"errors"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// FailedRead returns the failure in err that a trail may explain, or nil.
func FailedRead(err error) *workflow.Error {
	for failure, ok := errors.AsType[*workflow.Error](err); ok; failure, ok = errors.AsType[*workflow.Error](failure.Unwrap()) {
		if failure.Code == diag.MissingPath {
			return failure
		}
	}
	return nil
}

// Explain completes the error of a run in which a read found no key. It sets Lost if the
// data once had the key, and adds a hint if the key is elsewhere or was never there.
// Err must be the error of a run like the trail's, though it need not be of that very run.
func (t *Trail) Explain(err error) {
	read := FailedRead(err)
	if read == nil {
		return
	}
	v, missing, ok := t.missing(read)
	if !ok {
		return
	}
	failure, _ := errors.AsType[*workflow.Error](err)
	s := newSearch(missing.Path)
	now := s.inVisit(v, missing)
	if now != "" {
		failure.Diagnostic = failure.WithHints(now)
	}
	d, found := lookBack(missing, func(p Point) bool { return p.Path.In(p.data()) })
	if !found && now == "" { // a result may have had it further down, as under Payload
		d, found = lookBack(missing, func(p Point) bool { return isResult(p.Stage) && s.find(p.data(), p.Path) != nil })
		if found {
			d.Path = s.find(d.data(), d.Path)
		}
	}
	switch {
	case found:
		failure.Lost = d.loss(s.key)
	case now == "" && t.Visits[0].State == t.definition.Root.Start.State && len(t.Visits) > 1 && s.neverIn(t):
		failure.Diagnostic = failure.WithHints("no data on this route has had the key " + wording.Quote(s.key))
	}
}

// missing returns the visit in which a read failed, and the key that it did not find.
func (t *Trail) missing(read *workflow.Error) (_ *Visit, _ Point, ok bool) {
	for _, v := range slices.Backward(t.Visits) {
		if own := FailedRead(v.Err); v.Name != read.State || own == nil {
			continue
		}
		for _, use := range v.Uses() { // a path comes before the call that holds it
			if use.Site == read.Site && use.Span.Start <= read.Span.Start && read.Span.End <= use.Span.End && len(use.Points) > 0 {
				if missing, ok := use.Points[0].missingKey(); ok {
					return v, missing, true
				}
			}
		}
		break
	}
	return nil, Point{}, false
}

// loss words a drop for the user: which field lost the key, how, and what would keep it.
func (d drop) loss(key string) *workflow.Loss {
	loss := &workflow.Loss{Field: d.step.Field}
	var how string
	pointer, mend := d.by.Pointer, d.step.ToKeepInput
	if d.step.Expr != nil {
		pointer, loss.Field = d.step.Expr.Pointer, d.step.Expr.Field
	}
	switch caught := slices.IndexFunc(d.by.Catch, func(c asl.Catcher) bool { return &c.Steps[0] == d.step }); {
	case caught >= 0 && d.Stage == asl.ErrorOutput:
		pointer, loss.Field, how, mend = d.by.Catch[caught].Pointer, "Catch", "this catcher's null ResultPath discards the error", `give it a ResultPath such as "$.error"`
	case caught >= 0:
		pointer, loss.Field, how = d.by.Catch[caught].Pointer, "Catch", "this catcher replaced the input with the error"
	case d.step.Op == asl.GetItems || d.step.Op == asl.SelectItems:
		how, mend = "an iteration gets only its item", "if that key is meant, pass it to each iteration in an ItemSelector, or Assign it to a variable in an earlier state"
		if d.step.Op == asl.SelectItems {
			how, mend = "an iteration gets only what "+loss.Field+" builds", "add the key to "+loss.Field
		}
	case d.step.Expr == nil:
		how = "it has no " + loss.Field + ", so its result replaced its input"
	case loss.Field == "ResultPath" && d.Stage == asl.Input:
		how = "its result, which lacks the key, took that place"
	case loss.Field == "ResultPath":
		how, mend = "a null ResultPath discards the result", `give it a ResultPath such as "$.result"`
	case d.step.Expr.IsTemplate():
		how = "its " + loss.Field + " does not hand it on"
		if mend == "" || d.Stage != asl.Input {
			mend = "add the key to " + loss.Field
		}
	default:
		how, mend = "its "+loss.Field+" keeps only "+display.Cut(d.step.Expr.Raw.Text(), 60), "widen or remove the "+loss.Field+", or Assign the value to a variable first"
	}
	loss.Diagnostic = diag.New(diag.Fails, diag.MissingPath, "the key "+wording.Quote(key)+" was at "+d.where()+" until here: "+how, mend).AtKey(pointer)
	loss.State = d.by.Name
	return loss
}

// where says where the data had the key before the drop.
func (d drop) where() string {
	path := "$" + display.Cut(d.Path.String(), 100)
	switch {
	case isResult(d.Stage):
		return path + " of its result"
	case d.Stage == asl.ErrorOutput:
		return path + " of the error"
	case d.Stage == assignment:
		return variable(d.Path)
	}
	return path
}

func isResult(stage asl.Stage) bool { return stage == asl.Result || stage == asl.AfterResultSelector }
