package terraform

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

func templateFile(c *call) term { return c.render(c.read(c.args[0], c.at), c.args[1], c.at) }

func templateString(c *call) term { return c.render(c.str(0), c.args[1], c.at) }

// render evaluates a template, which sees only the given variables.
func (s scope) render(source text, variables term, at tree.Text) term {
	var given object
	switch variables := expanded(variables).(type) {
	case object:
		given = variables
	case *unknown:
		given = newObject(at, []member{moreMembers(variables)})
	default:
		s.refuse(at, "the variables of a template must be an object, and these are "+kindOf(variables))
	}
	s.bindings, s.template = nil, &given
	return s.evalTemplate(source)
}

// A template is a parsed text, and the references in it.
type template struct {
	syntax    hclsyntax.Expression
	variables []hcl.Traversal
}

// evalTemplate parses and evaluates a text as a template.
func (s scope) evalTemplate(source text) term {
	if !s.spend(source.Text, len(source.S)/bytesPerStep) || !strings.Contains(source.S, "${") && !strings.Contains(source.S, "%{") {
		return source
	}
	masked := source.Text // each hole becomes a reference, which is told from others by its place
	if source.holes != nil {
		b := []byte(source.S)
		for _, h := range source.holes {
			copy(b[h.Start+len("${"):], strings.Repeat("x", h.End-h.Start-len("${}")))
		}
		masked.S = string(b)
	}
	t, isParsed := s.templates[masked.S]
	if !isParsed && s.spend(source.Text, stepsPerSlowJob+len(source.S)/bytesPerSlowStep+stepsPerCall*strings.Count(source.S, "{")) {
		if x, err := parseTemplate(masked); err != nil {
			s.fail(err)
		} else {
			t = template{x, x.Variables()}
			s.templates[masked.S] = t
		}
	}
	s.source = source
	for _, v := range t.variables { // Terraform wants them all, even those in an arm that is not taken
		if at := v[0].SourceRange(); s.template != nil && source.holeAround(at.Start.Byte) == nil && s.spend(source.Text, 1) {
			s.templateVariable(v.RootName(), s.at(at))
		}
	}
	if s.err != nil {
		return source
	}
	return s.eval(t.syntax)
}

// templateVariable returns the value of a name in a template.
func (s scope) templateVariable(name string, at tree.Text) term {
	if t := s.template.get(name); t != nil {
		return t
	}
	s.spend(at, len(s.template.members))
	for _, m := range s.template.members {
		if m.key.holes != nil {
			return s.unknownPart(m.key.holes[0].of, plain(at, name), at)
		}
	}
	given := s.template.at.At(0).Place()
	s.reject(at, "the template reads "+wording.Quote(name)+", which it is not given",
		append(s.template.missing(name, "variables"), "they are given at "+given.String())...)
	return null(at)
}

// dataAttribute returns the attribute of a data source that has the text of a file or a template, or nil.
func (s scope) dataAttribute(b *block, name string) term {
	template, variables, filename := b.attributes["template"], b.attributes["vars"], b.attributes["filename"]
	switch {
	case b.kind == "data.local_file" && name == "content" && filename != nil:
		return s.read(s.value(filename), filename.name)
	case b.kind == "data.template_file" && name == "rendered" && template != nil:
		var given term = newObject(b.label, nil)
		if variables != nil {
			given = s.convert(s.value(variables), cty.Map(cty.String), nil)
		}
		return s.render(s.text(s.value(template), template.name), given, b.label)
	}
	return nil
}

// jsonValue evaluates an expression of a .tf.json file, in which each string is a template.
func (s scope) jsonValue(n *tree.Node) term {
	defer s.leave()
	switch {
	case !s.enter(n.Text):
		return null(n.Text)
	case n.Kind == value.KindString:
		return s.evalTemplate(text{Text: n.Text})
	case n.Kind == value.KindArray:
		items := make([]term, len(n.Items))
		for i, item := range n.Items {
			items[i] = s.jsonValue(item)
		}
		return newList(n.Text, items)
	case n.Kind == value.KindObject:
		members := make([]member, len(n.Items))
		for i, key := range n.Keys {
			members[i] = member{s.text(s.jsonValue(key), key.Text), s.jsonValue(n.Items[i])}
		}
		return newObject(n.Text, members)
	}
	return s.fromNode(n, nil)
}
