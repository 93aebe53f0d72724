package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/source"
)

// A pass applies the rules to one definition. It is all that a rule's body sees.
type pass struct {
	*asl.Definition
	source   *source.Definition
	analysis *analysis
	ignore   []string

	rule     *Rule // in hand
	findings []Finding
}

func newPass(d *source.Definition, options *Options) *pass {
	compiled := asl.Compile(d.Value, asl.Options{Express: d.Express || options.Express && d.Name == ""})
	return &pass{Definition: compiled, source: d, analysis: analyse(compiled, options.samples(compiled)), ignore: options.Ignore}
}

// run applies the rules in order, so the surest findings are kept if there are too many.
func (p *pass) run() []Finding {
	for _, rule := range Rules() {
		p.rule = &rule
		if !slices.Contains(p.ignore, string(rule.Name)) {
			rule.run(p)
		}
	}
	return p.findings
}

// report records a finding of the rule in hand, in a state or else in none.
func (p *pass) report(s *asl.State, d diag.Diagnostic) {
	if s != nil {
		d.State = s.Name
	}
	if p.isFull() || p.isIgnoredIn(d.State) {
		return
	}
	if len(p.findings) == mostFindings {
		d = diag.New(diag.Unchecked, diag.Limit, "there are more findings than the limit of "+strconv.Itoa(mostFindings)+"; the rest are left out")
	}
	p.findings = append(p.findings, Finding{Diagnostic: p.source.Locate(d), Machine: p.source.Name})
}

func (p *pass) isFull() bool { return len(p.findings) > mostFindings }

// finding returns a diagnostic of the rule in hand, which still needs its place.
func (p *pass) finding(message string, hints ...string) diag.Diagnostic {
	return diag.New(p.rule.Kind, p.rule.Name, message, hints...)
}

func (p *pass) isIgnoredIn(state string) bool {
	s := p.ByName[state]
	if s == nil {
		return false
	}
	_, names, ok := strings.Cut(s.Comment, "sfnx:ignore ")
	return ok && slices.Contains(strings.FieldsFunc(names, func(r rune) bool { return strings.ContainsRune(" ,.;\n", r) }), string(p.rule.Name))
}

// found is the body of a rule whose mistakes the compiler or the analysis has already
// found, under the rule's name.
func found(p *pass) {
	for _, problem := range p.Problems {
		if problem.Code == p.rule.Name {
			p.report(nil, problem)
		}
	}
	for _, s := range p.States {
		for _, fault := range p.analysis.facts[s].faults {
			if fault.Code == p.rule.Name {
				p.reportFault(s, fault)
			}
		}
	}
}

// reportFault reports a foretold failure, as suspect unless it is sure.
func (p *pass) reportFault(s *asl.State, fault asl.Fault) {
	if p.isFull() {
		return
	}
	d := fault.Describe()
	switch {
	case fault.Harmless, fault.Doubtful:
		d.Kind = diag.Suspect
	case !fault.Always || p.analysis.unfinished != nil:
		d.Kind, d.Message = diag.Suspect, "on one route, "+d.Message
	case fault.Inferred:
		d.Kind, d.Message = diag.Suspect, "probably "+d.Message
	}
	p.report(s, d)
}
