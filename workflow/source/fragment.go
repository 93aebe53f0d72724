package source

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/source/internal/terraform"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// ParseFragment reads text that was cut from a definition in JSON, YAML or HCL: a value, some
// members of an object, or some elements of an array. It may be indented, and may have comments
// and a last comma. Set is as for [Parse]. The error is a *diag.Error, placed under the given name.
func ParseFragment(name, text string, set map[string]string) (*Definition, error) {
	return parseFragment(name, text, set, math.MaxInt, math.MaxInt)
}

// ParseSmallFragment is [ParseFragment] for a caller that cannot wait. It gives an error with
// the code [diag.Limit] if loops, functions or aliases make much work of a short text.
func ParseSmallFragment(name, text string, set map[string]string) (*Definition, error) {
	const hclSteps, largest = 5000, 16 << 10
	return parseFragment(name, text, set, hclSteps, largest)
}

func parseFragment(name, text string, set map[string]string, hclSteps, largest int) (*Definition, error) {
	f := &file{File: &tree.File{Name: name, Text: text}, set: set, names: map[string]bool{}}
	d := f.fragment(hclSteps)
	if d.Err != nil {
		return nil, d.Err
	}
	if d.Value.Size() > largest {
		return nil, tree.PastLimit(f.at(0), "the fragment expands past "+wording.Bytes(largest))
	}
	d.Names = slices.Sorted(maps.Keys(f.names))
	return d, nil
}

var (
	// hclStart matches up to the = of a first attribute, which may be inside brackets.
	hclStart      = lazy.Regexp(`^[\s\[{(]*(?:jsonencode\(|(?:"[^"\n]*"|[\w-]+|\([\w.]+\))[ \t]*=(?:[^=]|$))`)
	hclDefinition = lazy.Regexp(`^definition\s*=`)
	// jsonStart matches a bracket, also under a key in quotes. flowStart matches one with a YAML key after it.
	jsonStart    = lazy.Regexp(`^\s*(?:"(?:[^"\\\n]|\\.)*"\s*:\s*)?[\[{]`)
	flowStart    = lazy.Regexp(`^\s*(?:"[^"\n]*"\s*:\s*)?[\[{\s]*\{\s*(?:[\w.$-]+|'[^'\n]*'):\s`)
	quotedKey    = lazy.Regexp(`^\s*"(?:[^"\\\n]|\\.)*"\s*:`)
	stringOrNote = lazy.Regexp(`"(?:[^"\\\n]|\\.)*"|(?:^|[\s,])(?:#|//).*`)
)

// fragment tells the syntax from the start of the text. Most broken JSON is valid YAML
// of another meaning, so the two are both tried only for text that starts with a quote.
func (f *file) fragment(hclSteps int) *Definition {
	code := f.Whole()
	code.S = withoutLastComma(withoutComments(code.S))
	var root *tree.Node
	var err *diag.Error
	switch {
	case hclStart().MatchString(code.S):
		return f.hclFragment(code.S, hclSteps)
	case jsonStart().MatchString(code.S) && !flowStart().MatchString(code.S):
		root, err = f.jsonFragment(code)
	case strings.HasPrefix(strings.TrimSpace(code.S), `"`):
		if root, err = f.jsonFragment(code); err != nil {
			if asYAML, yamlErr := f.yamlFragment(); yamlErr == nil {
				root, err = asYAML, nil
			}
		}
	default:
		root, err = f.yamlFragment()
	}
	if err != nil {
		return &Definition{Err: err}
	}
	b := f.newBuilder(false, nil)
	for _, key := range []string{"Definition", "DefinitionString", "definition"} { // the property that holds a machine
		if n := root.Get(key); n != nil && (n.Get("StartAt") != nil || strings.Contains(b.resolve(n, 0).Text.S, `"StartAt"`)) {
			return b.definition("", n)
		}
	}
	built := b.build(root, "")
	return &Definition{Value: built.value, Err: b.err, root: built.node}
}

// withoutComments puts spaces in place of the comments outside double quotes.
func withoutComments(text string) string {
	return stringOrNote().ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '"' {
			return found
		}
		start := strings.IndexAny(found, "#/")
		return found[:start] + strings.Repeat(" ", len(found)-start)
	})
}

func withoutLastComma(text string) string {
	return strings.TrimSuffix(strings.TrimRight(text, " \t\r\n"), ",")
}

// between returns text with more on each side, which maps to its two ends.
func between(before string, t tree.Text, after string) tree.Text {
	return tree.Text{S: before + t.S + after, At: func(i int) tree.Pos { return t.At(min(max(i-len(before), 0), len(t.S))) }}
}

func (f *file) jsonFragment(code tree.Text) (*tree.Node, *diag.Error) {
	if quotedKey().MatchString(code.S) {
		return f.readJSON(between("{", code, "}"), f.set)
	}
	root, err := f.readJSON(code, f.set)
	if err != nil {
		if elements, listErr := f.readJSON(between("[", code, "]"), f.set); listErr == nil {
			return elements, nil
		}
	}
	return root, err
}

// yamlFragment also reads a block that was selected from its first word on, so that only
// its later lines have their indentation.
func (f *file) yamlFragment() (*tree.Node, *diag.Error) {
	code := f.Whole()
	code.S = withoutLastComma(code.S)
	documents, err := tree.ReadYAML(between("", code, "\n"), tree.Common)
	first, rest, _ := strings.Cut(code.S, "\n")
	if err != nil && indentation(first) == 0 {
		least := len(rest)
		for line := range strings.Lines(rest) {
			if text := strings.TrimSpace(line); text != "" && text[0] != '#' {
				least = min(least, indentation(line))
			}
		}
		for _, lost := range []int{least, max(least-len("- "), 0)} {
			if again, againErr := tree.ReadYAML(between(strings.Repeat(" ", lost), code, "\n"), tree.Common); againErr == nil {
				documents, err = again, nil
				break
			}
		}
	}
	if err == nil && len(documents) != 1 {
		err = tree.Broken(f.at(0), "wanted one YAML document")
	}
	if err != nil {
		return nil, err
	}
	return documents[0], nil
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// hclFragment has the text evaluated as the definition of a resource, in a configuration
// that has nothing else. Code is the text without its comments.
func (f *file) hclFragment(code string, steps int) *Definition {
	before, after := "definition = jsonencode({\n", "\n})"
	switch start := strings.TrimSpace(code); {
	case hclDefinition().MatchString(start):
		before, after = "", ""
	case strings.HasPrefix(start, "jsonencode("):
		before, after = "definition = (", "\n)"
	case start[0] == '{' || start[0] == '[':
		before, after = "definition = jsonencode([\n", "\n])"
	}
	wrapped := between(`resource "aws_sfn_state_machine" "fragment" {`+"\n"+before, f.Whole(), after+"\n}")
	reader := terraform.NewReader(noFiles{}, f.set)
	reader.LimitSteps(steps)
	reading := reader.Read("fragment.tf", wrapped.S)
	if len(reading.Machines) == 0 {
		return &Definition{Err: tree.Broken(f.at(0), "this is not valid HCL")}
	}
	for _, name := range reading.Names {
		f.names[name] = true
	}
	v := reading.Machines[0].Common()
	if v.Err != nil {
		v.Err.File = wrapped.Place(v.Err.File.Span)
		return &Definition{Err: v.Err}
	}
	if strings.HasSuffix(after, "])") && len(v.Root.Items) == 1 {
		v.Root = v.Root.Items[0]
	}
	v.Root.Search(map[*tree.Node]bool{}, func(n *tree.Node) bool {
		for _, part := range append(slices.Clip(n.Keys), n) { // lead each place on to the fragment
			at := part.Text.At
			part.Text.At = func(i int) tree.Pos {
				pos := at(i)
				if pos.File != f.File { // objects may share a key
					pos = wrapped.At(pos.Offset)
				}
				return pos
			}
		}
		return false
	})
	return f.evaluated("", v)
}
