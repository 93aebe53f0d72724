package source

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A scope has the names that a CloudFormation template can fill in, beside a machine's substitutions.
type scope struct {
	names     map[string]bool // of parameters and resources
	stems     map[string]bool // what starts the names of the resources that SAM adds
	partial   bool            // a macro may add more names
	openLoops map[string]bool // see linker
}

func (l *linker) newScope() *scope {
	s := &scope{names: map[string]bool{}, stems: map[string]bool{}, openLoops: l.openLoops}
	for _, section := range []string{"Parameters", "Resources"} {
		members, err := l.get(l.root, section)
		s.partial = s.partial || err != nil
		for key, item := range members.Members() {
			s.names[key.Text.S] = true
			s.partial = s.partial || bringsMembers(key)
			if strings.HasPrefix(item.TextAt("Type"), "AWS::Serverless::") {
				s.stems[key.Text.S], s.stems["Serverless"] = true, true
			}
		}
	}
	return s
}

// has reports whether Fn::Sub can fill a name, which may have an attribute after a dot.
func (s *scope) has(name string) bool {
	name, _, _ = strings.Cut(name, ".")
	for end := range len(name) {
		if s.stems[name[:end]] {
			return true
		}
	}
	return s.partial || s.names[name] || strings.HasPrefix(name, "AWS::")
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
var substitutionName = lazy.Regexp(`^\$\{\w[\w.-]*(::\w+)?\}$`)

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
		what, names, advice := "substitution", b.declared, "add it to DefinitionSubstitutions"
		if b.underSub {
			what, names, advice = "parameter or resource", b.scope.names, "under Fn::Sub, write ${!name} for the text itself"
		}
		hint := b.nearest(name, func() []string { return slices.Sorted(maps.Keys(names)) })
		d := diag.New(diag.Suspect, diag.Substitution, "no "+what+" fills "+display.Cut(placeholder, 80), cmp.Or(hint, advice))
		d.Source, d.Span = text, hole
		b.warn(d)
	}
}
