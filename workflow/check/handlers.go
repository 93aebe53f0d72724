package check

import (
	"slices"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/errname"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

var builtinErrors = []string{
	asl.All, asl.TaskFailed, asl.Timeout, asl.HeartbeatTimeout, "States.Permissions", errname.DataLimitExceeded,
	errname.ReferencePathConflict, "States.ExceedToleratedFailureThreshold", "States.ItemReaderFailed",
	"States.ResultWriterFailed", asl.QueryEvaluation, eval.Runtime, eval.IntrinsicFailure,
	eval.ParameterPathFailure, errname.NoChoiceMatched, errname.ResultPathMatchFailure, errname.BranchFailed,
	"Lambda.ServiceException", "Lambda.AWSLambdaException", "Lambda.SdkClientException",
	"Lambda.TooManyRequestsException", "Lambda.ClientExecutionTimeoutException", "Lambda.Unknown",
}

// neverSeen says why no retrier or catcher sees an error name, or returns "".
func neverSeen(name string) string {
	switch reported := errname.Reported(name); {
	case name == eval.Runtime:
		return "nothing can retry or catch States.Runtime"
	case reported == eval.Runtime:
		return "AWS reports " + name + " as States.Runtime, which nothing can retry or catch"
	case reported != name:
		return "AWS reports " + name + " as " + reported
	case name == errname.BranchFailed:
		return "AWS reports a branch's own error, and never " + name
	}
	return ""
}

func (c *checker) lintHandlers(s *asl.State) {
	var retriers, catchers []asl.Matcher
	for _, r := range s.Retry {
		retriers = append(retriers, r.Matcher)
	}
	for _, catcher := range s.Catch {
		catchers = append(catchers, catcher.Matcher)
	}
	c.lintMatchers(s, retriers, "retrier")
	c.lintMatchers(s, catchers, "catcher")
}

func (c *checker) lintMatchers(s *asl.State, matchers []asl.Matcher, what string) {
	earlier := map[string]bool{}
	takenBy := func(name string) string {
		switch {
		case earlier[name]:
			return name
		case name == asl.HeartbeatTimeout && earlier[asl.Timeout]:
			return asl.Timeout
		case earlier[asl.TaskFailed] && !slices.Contains([]string{asl.All, asl.Timeout, asl.HeartbeatTimeout, asl.QueryEvaluation}, name):
			return asl.TaskFailed
		}
		return ""
	}
	for _, m := range matchers {
		for i, name := range m.Errors {
			c.lintErrorName(s, m.At(i), name)
		}
		if m.Needs == "" && len(m.Errors) > 0 && !slices.ContainsFunc(m.Errors, func(name string) bool { return takenBy(name) == "" }) {
			c.add(Suspect, s.Name, at(m.At(0), "dead-handler",
				"this "+what+" never matches, because an earlier one on "+display.Cut(takenBy(m.Errors[0]), 80)+" takes its errors",
				"only the first match counts, so put the narrower one first"), false)
		}
		for _, name := range m.Errors {
			earlier[name] = true
		}
	}
}

func (c *checker) lintErrorName(s *asl.State, pointer, name string) {
	why := neverSeen(name)
	nearest, near := wording.Nearest(name, slices.Values(builtinErrors))
	if why == "" && (!near || nearest == name) || c.throws(name) {
		return
	}
	if why != "" {
		c.add(Suspect, s.Name, at(pointer, "dead-handler", why, "test the data with a Choice state first, or remove the name"), false)
	} else {
		c.add(Suspect, s.Name, at(pointer, "error-name", wording.Quote(name)+" is no built-in error, and names match exactly", "did you mean "+nearest+"?"), false)
	}
}

// throws reports whether a Fail state of the machine gives its error this name.
func (c *checker) throws(name string) bool {
	return slices.ContainsFunc(c.States, func(s *asl.State) bool { return s.Error.IsSet() && s.Error.Literal.Text() == name })
}
