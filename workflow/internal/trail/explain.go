package trail

import (
	"errors"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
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
	s := &search{key: missing.Path[len(missing.Path)-1].Key, work: mostSearched}
	now := s.inVisit(v, missing)
	if now != "" {
		failure.Diagnostic = failure.WithHints(now)
	}
	d, found := lookBack(missing, func(p Point) bool { return p.Path.In(p.Data[p.Stage]) })
	if !found && now == "" && len(missing.Path) == 1 { // it may have been further down
		d, found = lookBack(missing, func(p Point) bool {
			path := s.find(p.Data[p.Stage])
			return path != nil && !slices.ContainsFunc(path, func(m lineage.Move) bool { return m.Kind == lineage.Index }) // another item's does not count
		})
		if found {
			d.Path = s.find(d.Data[d.Stage])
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

// loss words a drop.
func (d drop) loss(key string) *workflow.Loss {
	loss := &workflow.Loss{Field: d.step.Field}
	pointer, how, mend := d.by.Pointer, "", d.step.ToKeepInput
	if d.step.Expr != nil {
		pointer, loss.Field = d.step.Expr.Pointer, d.step.Expr.Field
	}
	switch caught := slices.IndexFunc(d.by.Catch, func(c asl.Catcher) bool { return &c.Steps[0] == d.step }); {
	case caught >= 0:
		pointer, loss.Field, how = d.by.Catch[caught].Pointer, "Catch", "this catcher replaced the input with the error"
	case d.step.Op == asl.GetItems || d.step.Op == asl.SelectItems:
		how, mend = "an iteration gets only its item", "pass the key to each iteration in an ItemSelector, or Assign it to a variable in an earlier state"
		if d.step.Op == asl.SelectItems {
			how, mend = "an iteration gets only what "+loss.Field+" builds", "add the key to "+loss.Field
		}
	case d.step.Expr == nil:
		how = "it has no " + loss.Field + ", so its result replaced its input"
	case loss.Field == "ResultPath" && d.Stage == asl.Input:
		how = "its ResultPath put the result in that place"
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
	was := "$" + display.Cut(d.Path.String(), 100)
	if isResult(d.Stage) {
		was += " of its result"
	}
	loss.Diagnostic = diag.New(diag.Fails, diag.MissingPath, "the key "+wording.Quote(key)+" was at "+was+" until here: "+how, mend).AtKey(pointer)
	loss.State = d.by.Name
	return loss
}

// mostSearched bounds the values that one explanation looks through.
const mostSearched = 5_000_000

// A search looks for a key at any depth.
type search struct {
	key  string
	work int // that is left
}

// find returns the shortest path to the key in v, or nil.
func (s *search) find(v value.Value) lineage.Path {
	type place struct {
		value.Value
		outer *place
		move  lineage.Move
	}
	for queue := []*place{{Value: v}}; len(queue) > 0 && s.work > 0; queue = queue[1:] {
		at := queue[0]
		if _, ok := at.Get(s.key); ok {
			path := lineage.Path{{Key: s.key}}
			for ; at.outer != nil; at = at.outer {
				path = append(path, at.move)
			}
			slices.Reverse(path)
			return path
		}
		s.work -= at.Len()
		for key, member := range at.Members() {
			if member.Kind().IsContainer() {
				queue = append(queue, &place{member, at, lineage.Move{Key: key}})
			}
		}
		for i, element := range at.Elements() {
			if element.Kind().IsContainer() {
				queue = append(queue, &place{element, at, lineage.Move{Kind: lineage.Index, Index: i}})
			}
		}
	}
	return nil
}

// inVisit returns a hint that says where a state can find the key, or "".
func (s *search) inVisit(v *Visit, missing Point) string {
	has := "the key " + wording.Quote(s.key) + " is at "
	written := func(root string, path lineage.Path) string { return root + display.Cut(path.String(), 200) }
	roots := map[asl.Stage]string{asl.Input: "$states.input", asl.Result: "$states.result", asl.ErrorOutput: "$states.errorOutput"}
	if !v.IsJSONata() {
		roots = map[asl.Stage]string{missing.Stage: "$"}
	}
	for _, stage := range []asl.Stage{missing.Stage, asl.Input, asl.Result, asl.ErrorOutput} {
		if path := s.find(v.Data[stage]); path != nil && roots[stage] != "" && missing.Visit == v {
			return has + written(roots[stage], path)
		}
	}
	if path := s.find(v.Vars); path != nil {
		return has + written("$"+display.Cut(path[0].Key, 80), path[1:])
	}
	if path := s.find(v.Data[asl.Input]); path != nil && isResult(missing.Stage) {
		return has + written("$", path) + " of the state's input, but this field reads the result"
	}
	return ""
}

// neverIn reports whether it is sure that no data of a trail has the key.
func (s *search) neverIn(t *Trail) bool {
	for _, v := range t.Visits {
		for stage, data := range v.Data {
			if (stage == int(asl.Input) || stage == int(asl.Result)) && s.find(data) != nil {
				return false
			}
		}
	}
	return s.work > 0
}

func isResult(stage asl.Stage) bool { return stage == asl.Result || stage == asl.AfterResultSelector }
