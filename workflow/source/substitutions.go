package source

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A scope has the names that a CloudFormation template can fill in, beside a machine's substitutions.
type scope struct {
	names     map[string]bool // of parameters and resources
	stems     []string        // what starts the names of the resources that SAM adds
	partial   bool            // a macro may add more names
	openLoops map[string]bool // see linker
}

func (l *linker) newScope() *scope {
	s := &scope{names: map[string]bool{}, openLoops: l.openLoops}
	for _, section := range []string{"Parameters", "Resources"} {
		members, err := l.get(l.root, section)
		s.partial = s.partial || err != nil
		for key, item := range members.Members() {
			s.names[key.Text.S] = true
			s.partial = s.partial || bringsMembers(key)
			if strings.HasPrefix(item.TextAt("Type"), "AWS::Serverless::") {
				s.stems = append(s.stems, key.Text.S, "Serverless")
			}
		}
	}
	return s
}

// has reports whether Fn::Sub can fill a name, which may have an attribute after a dot.
func (s *scope) has(name string) bool {
	name, _, _ = strings.Cut(name, ".")
	return s.partial || s.names[name] || strings.HasPrefix(name, "AWS::") ||
		slices.ContainsFunc(s.stems, func(stem string) bool { return strings.HasPrefix(name, stem) })
}

// noteSub notes the names that an Fn::Sub fills in its text.
func (b *builder) noteSub(text string, variables *tree.Node) {
	if b.scope == nil {
		return
	}
	own := map[string]bool{}
	for key := range variables.Members() {
		own[key.Text.S] = true
	}
	for start, end := range b.placeholders.In(text) {
		name := value.Placeholder(text[start:end]).Name()
		b.supplied[name] = b.supplied[name] || own[name] || b.scope.has(name)
	}
	b.underSub = true
}

// substitutionName matches what can be the name of a substitution, and not code that has a ${ }.
var substitutionName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\$\{\w[\w.-]*(::\w+)?\}$`) })

// warnOfUnfilled warns of each hole in a string that the template does not fill.
func (b *builder) warnOfUnfilled(text string, holes []diag.Span) {
	if b.scope == nil || len(b.path) > 0 && b.path[len(b.path)-1] == "Comment" {
		return
	}
	for _, hole := range holes {
		placeholder := text[hole.Start:hole.End]
		name := value.Placeholder(placeholder).Name()
		if b.declared[name] || b.supplied[name] || b.scope.openLoops[name] || len(b.warnings) == mostNoted || !substitutionName().MatchString(placeholder) {
			continue
		}
		message, names, plural := "no substitution fills ", slices.Sorted(maps.Keys(b.declared)), "substitutions"
		if b.underSub {
			message, plural = "no parameter, resource or substitution fills ", "names"
			names = slices.Concat(names, slices.Sorted(maps.Keys(b.scope.names)))
		}
		hint := "add it to DefinitionSubstitutions"
		if len(names) > 0 {
			hint = wording.Missing(name, slices.Values(names), len(names), plural)[0]
		}
		d := diag.New(diag.Suspect, diag.Substitution, message+display.Cut(placeholder, 80), hint)
		d.Source, d.Span = text, hole
		b.warn(d)
	}
}
