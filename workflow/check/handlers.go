package check

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

var builtinErrors = []string{
	asl.All, asl.TaskFailed, asl.Timeout, asl.HeartbeatTimeout, "States.Permissions", asl.DataLimitExceeded,
	asl.ReferencePathConflict, asl.ToleranceExceeded, asl.ItemReaderFailed,
	"States.ResultWriterFailed", asl.QueryEvaluation, eval.Runtime, eval.IntrinsicFailure,
	eval.ParameterPathFailure, asl.NoChoiceMatched, asl.ResultPathMatchFailure, asl.BranchFailed,
	"Lambda.ServiceException", "Lambda.AWSLambdaException", "Lambda.SdkClientException",
	"Lambda.TooManyRequestsException", "Lambda.ClientExecutionTimeoutException", "Lambda.Unknown",
}

func errorName() Rule {
	return Rule{diag.ErrorName, diag.Suspect, "An error name is a near miss of a built-in one, or is not how the task's service names its errors.", func(p *pass) {
		p.eachErrorName(func(s *asl.State, pointer, name string) {
			if nearest, near := nearestBuiltin(name); near && nearest != name {
				p.report(s, p.finding(wording.Quote(name)+" is no built-in error, and names match exactly", "did you mean "+nearest+"?").At(pointer))
			} else if in := s.Resource.Integration; in != nil && !near && !strings.Contains(name, "${") {
				if message, hint := in.JudgeError(name); message != "" {
					p.report(s, p.finding(message, hint).At(pointer))
				}
			}
		})
	}}
}

// nearestBuiltin also knows a name whose prefix is lost or whose dot has moved, such as Task.Failed.
func nearestBuiltin(name string) (string, bool) {
	undotted := "States." + strings.ReplaceAll(strings.TrimPrefix(name, "States."), ".", "")
	if strings.EqualFold(undotted, asl.TaskFailed) || strings.Contains(name, ".") && slices.Contains(builtinErrors, undotted) {
		name = undotted
	} else if rest, ok := strings.CutPrefix(name, "Task."); ok && slices.Contains(builtinErrors, "States."+rest) {
		name = "States." + rest
	}
	return wording.Nearest(name, slices.Values(builtinErrors))
}

func deadHandler() Rule {
	return Rule{diag.DeadHandler, diag.Suspect, "A retrier or catcher waits for an error that never reaches it.", func(p *pass) {
		p.eachErrorName(func(s *asl.State, pointer, name string) {
			if why := neverSeen(name); why != "" {
				p.report(s, p.finding(why, "test the data with a Choice state first, or remove the name").At(pointer))
			}
		})
		for _, s := range p.States {
			retriers, catchers := matchersOf(s)
			reportShadowed(p, s, retriers, "retrier")
			reportShadowed(p, s, catchers, "catcher")
		}
	}}
}

// neverSeen says why no retrier or catcher sees an error name, or returns "".
func neverSeen(name string) string {
	switch reported := asl.Reported(name); {
	case !asl.IsCatchable(name):
		return "nothing can retry or catch " + name
	case !asl.IsCatchable(reported):
		return "AWS reports " + name + " as " + reported + ", which nothing can retry or catch"
	case reported != name:
		return "AWS reports " + name + " as " + reported
	case name == asl.BranchFailed:
		return "AWS reports a branch's own error, and never " + name
	}
	return ""
}

// reportShadowed reports each matcher whose errors are all taken by earlier ones.
func reportShadowed(p *pass, s *asl.State, matchers []*asl.Matcher, what string) {
	earlier := map[string]bool{}
	takenBy := func(name string) string {
		for _, entry := range []string{name, asl.Timeout, asl.TaskFailed} { // an earlier States.ALL is refused
			if earlier[entry] && asl.Takes(entry, name) {
				return entry
			}
		}
		return ""
	}
	for _, m := range matchers {
		if m.Unknown == nil && len(m.Errors) > 0 && !slices.ContainsFunc(m.Errors, func(name string) bool { return takenBy(name) == "" }) {
			p.report(s, p.finding("this "+what+" never matches, because an earlier one on "+display.Cut(takenBy(m.Errors[0]), 80)+" takes its errors",
				"only the first match counts, so put the narrower one first").At(m.At(0)))
		}
		for _, name := range m.Errors {
			earlier[name] = true
		}
	}
}

func matchersOf(s *asl.State) (retriers, catchers []*asl.Matcher) {
	for i := range s.Retry {
		retriers = append(retriers, &s.Retry[i].Matcher)
	}
	for i := range s.Catch {
		catchers = append(catchers, &s.Catch[i].Matcher)
	}
	return retriers, catchers
}

// eachErrorName visits the names in every ErrorEquals, except those that a Fail state
// of the machine gives its error.
func (p *pass) eachErrorName(visit func(s *asl.State, pointer, name string)) {
	thrown := map[string]bool{}
	for _, s := range p.States {
		if s.Error != nil && s.Error.IsLiteral() {
			thrown[s.Error.Raw.Text()] = true
		}
	}
	for _, s := range p.States {
		for _, m := range slices.Concat(matchersOf(s)) {
			for i, name := range m.Errors {
				if !thrown[name] {
					visit(s, m.At(i), name)
				}
			}
		}
	}
}
