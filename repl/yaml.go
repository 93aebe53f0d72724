package repl

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/value"
)

// A yamlField is a pasted line of YAML that holds an expression.
type yamlField struct {
	key, text string
	code      string // the value as written, less any comment; "" if it is quoted
	warning   string
	err       error
}

// yamlKey matches the start of a member, also as the first of a list's item. A
// plain key has none of the characters that would make the line an expression or JSON.
var yamlKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:- +)?(?:"([^"]*)"|'([^']*)'|((?:[^$({["']|\$\{\w+\})+?(?:\.\$)?))[ \t]*:[ \t]+`)
})

// readYAMLField reports false for any other entry, and for one that is JSON too.
func readYAMLField(entry string) (f yamlField, ok bool) {
	match := yamlKey().FindStringSubmatch(entry)
	if match == nil || entry[0] == '"' && isJSONMember(entry) {
		return f, false
	}
	f.key = match[1] + match[2] + match[3]
	f.read(entry[len(match[0]):])
	if f.err != nil && entry[0] == '"' {
		return f, false // more likely it is JSON with a mistake
	}
	return f, holdsExpression(f.key, f.text)
}

// isJSONMember also takes a trailing comma for a sign of JSON, unless it may end a comment.
func isJSONMember(entry string) bool {
	members, comma := strings.CutSuffix(entry, ",")
	_, err := value.Limits{}.ParseString("{" + members + "}")
	hasComment := strings.Contains(entry, " #") || strings.Contains(entry, "\t#")
	return err == nil || comma && !hasComment || strings.Contains(entry, "\n")
}

// read takes the value as YAML does. An unquoted one that YAML cannot read is taken as it stands.
func (f *yamlField) read(written string) {
	quoted := strings.IndexAny(written, `"'`) == 0
	if quoted {
		written = strings.TrimSuffix(written, ",") // as in flow style
	} else if strings.Contains(written, "\n") { // its indentation is lost
		f.text, f.code = written, written
		return
	}
	scalar, err := yamlScalar(written)
	switch {
	case err != nil && quoted:
		f.text, f.err = written[1:], errors.New("this is not valid YAML: "+err.Error())
	case err != nil:
		f.text, f.code = written, written
		f.warning = "YAML cannot read this value as it stands; in a file, put it in double quotes"
	case scalar.Style&^yaml.TaggedStyle != 0:
		f.text = scalar.Value
	case isOpen(scalar.Value) && !strings.HasSuffix(written, scalar.Value):
		f.text, f.err = written, errors.New(`to YAML " #" starts a comment, so the value is only `+
			display.Cut(scalar.Value, 60)+"; put all of it in double quotes")
	default:
		f.text, f.code = scalar.Value, scalar.Value
	}
}

// yamlScalar reads the value of a member.
func yamlScalar(written string) (*yaml.Node, error) {
	var document yaml.Node
	err := yaml.Unmarshal([]byte("key: "+written), &document)
	if syntax, ok := errors.AsType[*yaml.LoadError](err); ok {
		return nil, errors.New(syntax.Message) // its position is not one in the entry
	} else if err != nil {
		return nil, err
	}
	if node := document.Content[0].Content[1]; node.Kind == yaml.ScalarNode {
		return node, nil
	}
	return nil, errors.New("the value is not a string")
}

// isOpen reports whether an expression ends inside a string or brackets.
func isOpen(expr string) bool {
	depth, last := nesting(expr)
	return depth > 0 || last.Unclosed
}

// withoutComment returns the part of a first line whose brackets and quotes count.
func withoutComment(line string) string {
	if f, ok := readYAMLField(line); ok {
		return f.code
	}
	return line
}
