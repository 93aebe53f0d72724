package terraform

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// locate returns the name of the file at a path. Terraform runs in the folder of the root module.
func (e *evaluation) locate(relative string) string {
	if relative = filepath.FromSlash(relative); filepath.IsAbs(relative) {
		return filepath.Clean(relative)
	}
	return filepath.Join(e.root.path, relative)
}

// read returns the text of the file at a path.
func (e *evaluation) read(filePath term, at tree.Text) text {
	e.need(filePath, at, "the name of the file")
	name := e.locate(e.text(filePath, at).S)
	if e.texts[name] == nil && e.spend(at, stepsPerSlowJob) {
		content, err := e.files.ReadFile(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			siblings, _ := e.files.ReadDir(filepath.Dir(name))
			e.spend(at, stepsPerCall*len(siblings))
			e.fail(covering(at, tree.Unsupported(at.At(0), err, "there is no file "+strconv.Quote(display.Cut(filepath.ToSlash(name), 400)), wording.Hint(filepath.Base(name), siblings))))
		case err != nil:
			e.cannotTell(at, display.Cut(err.Error(), 400))
		case e.spend(at, len(content)/bytesPerStep):
			e.texts[name] = newFile(name, content)
		}
	}
	if e.err != nil {
		return plain(at, "")
	}
	e.reads[name] = true
	return text{Text: e.texts[name].Whole()}
}

func file(c *call) term { return c.read(c.args[0], c.at) }

func fileExists(c *call) term {
	name := c.locate(c.str(0).S)
	return boolean(c.at, slices.Contains(c.list(filepath.Dir(name)), filepath.Base(name)))
}

// list returns the names of the files in a folder.
func (c *call) list(folder string) (names []string) {
	if c.spend(c.at, stepsPerSlowJob) {
		names, _ = c.files.ReadDir(folder) // one that is not there has none
		c.spend(c.at, stepsPerCall*len(names))
	}
	return names
}

// fileSet takes a pattern that has wildcards only in the name of the file.
func fileSet(c *call) term {
	folder, pattern := path.Split(c.str(1).S)
	if strings.ContainsAny(folder, "*?[{") || strings.Contains(pattern, "**") || strings.Contains(pattern, "{") {
		return c.unknown()
	}
	matches := list{written: written{c.at}, isSet: true}
	for _, name := range c.list(c.locate(path.Join(c.str(0).S, folder))) {
		if ok, _ := path.Match(pattern, name); ok {
			matches.items = append(matches.items, plain(c.at, path.Join(folder, name)))
		}
	}
	return matches
}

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
