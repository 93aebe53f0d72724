package check

import (
	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

func taskToken() Rule {
	return Rule{diag.TaskToken, diag.Suspect, "A task reads `$$.Task.Token` but does not wait for it, or waits and never passes it on.", func(p *pass) {
		for _, s := range p.States {
			if s.Type == asl.Task {
				checkToken(p, s)
			}
		}
	}}
}

func checkToken(p *pass, s *asl.State) {
	reads := s.ReadsOf("Task")
	for _, read := range reads {
		if len(read.Keys) > 0 && s.Place(false).Token != execution.Always {
			p.report(s, p.finding("this task does not wait for a token, so it probably has none", "end the Resource with .waitForTaskToken").In(read.Site, read.Span))
		}
	}
	if s.Resource.Pattern == asl.Callback && !s.MayPassToken() {
		field := `"token.$": "$$.Task.Token"`
		if s.IsJSONata() {
			field = `"token": "{% $states.context.Task.Token %}"`
		}
		p.report(s, p.finding("this task waits for a token, but never passes it on",
			"add a field such as "+field+" to its payload").At(s.Pointer+"/Resource"))
	}
}
