package source

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// isService reports whether a document is a serverless.yml.
func isService(root *tree.Node) bool {
	return root.Get("stepFunctions") != nil || root.Get("service") != nil && cmp.Or(root.Get("provider"), root.Get("resources")) != nil
}

// openVariables follows the ${file(...)} and ${self:...} of a string. A ${self:...}
// that leads to a plain value stays a placeholder, under the name that the user wrote.
func (l *linker) openVariables(n *tree.Node) (*tree.Node, *diag.Error) {
	if !l.placeholders.Is(n.Text.S) {
		text, err := l.interpolate(n.Text, func(variable string) bool { return strings.HasPrefix(variable, "${file(") })
		if text.S == n.Text.S {
			return n, err
		}
		return &tree.Node{Kind: value.KindString, Text: text}, err
	}
	target, err := l.lookUp(n)
	if target == nil || strings.HasPrefix(n.Text.S, "${self:") && !target.Kind.IsContainer() && !isJSONText(target) {
		return n, err
	}
	return target, err
}

// interpolate replaces the chosen variables of a text that are set, or that lead to a scalar.
func (l *linker) interpolate(t tree.Text, chosen func(variable string) bool) (tree.Text, *diag.Error) {
	var pieces []tree.Text
	done := 0
	for start, end := range l.placeholders.In(t.S) {
		variable := &tree.Node{Kind: value.KindString, Text: t.Slice(start, end)}
		if !chosen(variable.Text.S) {
			continue
		}
		target, err := l.deeper(variable, l.lookUp)
		if err != nil && !errors.Is(err, errNotYet) {
			return t, err
		}
		if target != nil && !target.Kind.IsContainer() {
			if err := l.spendValues(variable, 1+len(target.Text.S)/bytesPerValue); err != nil {
				return t, err
			}
			pieces = append(pieces, t.Slice(done, start), target.Text)
			done = end
		}
	}
	return tree.Concat(append(pieces, t.Slice(done, len(t.S)))), nil
}

// variableSyntax matches file(PATH), file(PATH):KEYS and self:KEYS, and any fallback after a comma.
var variableSyntax = lazy.Regexp(`^(?:file\(\s*['"]?(.+?)['"]?\s*\):?|self:)([^,\s]*)\s*(?:,\s*(.+))?$`)

// lookUp returns what a variable leads to, or nil if it is no link or is given a value.
func (l *linker) lookUp(variable *tree.Node) (*tree.Node, *diag.Error) {
	name := value.Placeholder(variable.Text.S).Name()
	if !strings.HasPrefix(name, "file(") && !strings.HasPrefix(name, "self:") {
		return nil, nil
	}
	if _, set := l.set[l.nameIn(variable.Text.S)]; set {
		return nil, nil
	}
	name, err := l.spell(variable.Text.StandIn(name))
	parts := variableSyntax().FindStringSubmatch(name)
	if parts == nil || err != nil {
		return nil, err
	}
	path, keys, fallback := parts[1], parts[2], parts[3]
	target := l.root
	if path != "" {
		if keys == "" {
			path = l.byDefault(path)
		}
		target, err = l.serviceFile(variable, path)
	}
	if err == nil {
		target, err = l.descend(variable, target, keys)
	}
	switch missing := err != nil && errors.Is(err, fs.ErrNotExist); {
	case missing && fallback != "":
		return l.lookUp(&tree.Node{Kind: value.KindString, Text: variable.Text.StandIn("${" + fallback + "}")})
	case missing && path == "" && target == nil: // a plugin may add the key
		return nil, tree.Unsupported(variable.Text.At(0), errNotYet, err.Message, err.Hints...)
	case err != nil && !target.Is(value.KindObject):
		return nil, err
	case path == "":
		l.accounted = append(l.accounted, target)
	}
	return target, err
}

// variableWithFallback matches a variable such as ${opt:stage, 'dev'}.
var variableWithFallback = lazy.Regexp(`\$\{[^{}]+,\s*['"]([^'"]*)['"]\s*\}`)

// byDefault returns a path with the fallbacks of its variables, if there is such a file.
func (l *linker) byDefault(path string) string {
	filled := variableWithFallback().ReplaceAllString(path, "$1")
	if filled == path || l.files == nil {
		return path
	}
	name := l.beside(filled)
	if names, _ := l.files.ReadDir(filepath.Dir(name)); !slices.Contains(names, filepath.Base(name)) {
		return path
	}
	return filled
}

// spell fills in the variables inside the name of another, as far as they are known.
func (l *linker) spell(name tree.Text) (string, *diag.Error) {
	const rounds = 8 // a value may hold further variables
	for round := 0; round < rounds && l.placeholders.Holds(name.S); round++ {
		before := name.S
		var err *diag.Error
		name.S = l.newBuilder(false, nil).replace(&tree.Node{Text: name}, l.set).S
		if name, err = l.interpolate(name, func(string) bool { return true }); err != nil || name.S == before {
			return name.S, err
		}
	}
	return name.S, nil
}

// serviceFile returns the content of a file as serverless reads it, which depends on its name.
func (l *linker) serviceFile(variable *tree.Node, path string) (*tree.Node, *diag.Error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".js", ".cjs", ".mjs", ".ts", ".cts", ".mts":
		return nil, tree.Unsupported(variable.Text.At(0), errNotYet, wording.Quote(path)+" is a program, which sfnx does not run",
			"check the output of serverless print")
	case ".json", ".yaml", ".yml":
		root, err := l.document(variable, path)
		if root.Get("service") != nil && root.Get("provider") != nil { // another service, which is deployed by itself
			delete(l.reads, l.beside(path))
		}
		return root, err
	}
	other, err := l.read(variable, path)
	if err != nil {
		return nil, err
	}
	return &tree.Node{Kind: value.KindString, Text: other.Whole()}, nil
}

// descend follows keys and indexes that have dots between them, and opens what they
// lead to. If one is not there the result is nil, and the error matches fs.ErrNotExist.
func (l *linker) descend(variable, n *tree.Node, keys string) (_ *tree.Node, err *diag.Error) {
	if keys == "" {
		return l.open(n)
	}
	if strings.Contains(keys, "${") {
		return nil, tree.Unsupported(variable.Text.At(0), errNotYet, "this link has a key that a deployment fills in", "give that placeholder a value")
	}
	for key := range strings.SplitSeq(keys, ".") {
		if err := l.spendValues(variable, len(n.Keys)/bytesPerValue); err != nil {
			return nil, err
		}
		if n.Get(key) == nil { // else n need not be opened, since its own keys win
			n, err = l.open(n)
		}
		next := n.Get(key)
		if i, notIndex := strconv.Atoi(key); notIndex == nil && n.Kind == value.KindArray && 0 <= i && i < len(n.Items) {
			next = n.Items[i]
		}
		if next == nil {
			hint := l.nearest(key, func() []string { return slices.Collect(n.Outline().Keys()) })
			return nil, cmp.Or(err, tree.Unsupported(variable.Text.At(0), fs.ErrNotExist, "this link finds no key "+wording.Quote(key), hint))
		}
		n = next
	}
	return l.open(n)
}
