package intrinsics

import (
	"strings"
	"unicode/utf8"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

var format = Func{
	Name: "States.Format",
	Doc:  "Replaces each {} in a template with the next value.",
	Params: []Param{
		{Name: "template", Type: Any &^ Null, Raw: true, Needs: NeedsNothing, Check: checkTemplate},
		{Name: "values", Variadic: true, Needs: NeedsNothing},
	},
	Returns: String,
	Notes: []string{
		`There must be one value for each {}. Write a brace as \{ or \}, also in a template that comes from a path.`,
		"Arrays and objects are written as Java writes them, [1, a] and {k=1}. For JSON, use States.JsonToString.",
		"Numbers with a fraction or exponent are written as Java doubles: 1.50 is 1.5 and 1e21 is 1.0E21.",
	},
	Examples: []Example{
		{`States.Format('{}/{}.json', $.shop, $.id)`, `{"shop": "north", "id": 7}`, `"north/7.json"`},
		{`States.Format('\{"size": "{}"\}', 'XL')`, "", `"{\"size\": \"XL\"}"`},
	},
	JSONata: Twin{
		Form: "'text' & value & 'text'",
		Differences: []string{
			"Braces need no escape.",
			"Arrays and objects are written as JSON, and numbers as $string writes them: 1e21 is 1e+21.",
			"A missing value adds no text, and does not fail.",
		},
		Expr: "$states.input.shop & '/' & $states.input.id & '.json'",
	},
	Run: func(c *Call) (value.Value, error) {
		buf, values := c.scratch, c.Args[1:]
		for template := templateOf(c.Args[0]); ; {
			i := nextSpecial(template)
			buf = append(buf, template[:i]...)
			if i == len(template) {
				return c.text(buf), nil
			}
			if template[i] == '\\' {
				buf = append(buf, template[i+1])
			} else {
				if err := c.reserve(len(buf) + values[0].Size()); err != nil {
					return value.Value{}, err
				}
				buf, values = java.AppendText(buf, values[0]), values[1:]
			}
			template = template[i+2:]
		}
	},
}

// textOf returns the text that Java's toString gives.
func textOf(v value.Value) string {
	if v.Kind() == value.KindString {
		return v.Text()
	}
	return string(java.AppendText(nil, v))
}

// templateOf returns a template's text, with the braces of any ${...} escaped so
// that it is copied to the result as it stands.
func templateOf(v value.Value) string {
	text := textOf(v)
	if v.IsKnown() {
		return text
	}
	var b strings.Builder
	done := 0
	for _, hole := range v.Holes() {
		b.WriteString(text[done:hole.Start])
		for _, c := range []byte(text[hole.Start:hole.End]) {
			if isSpecial[c] {
				b.WriteByte('\\')
			}
			b.WriteByte(c)
		}
		done = hole.End
	}
	return b.String() + text[done:]
}

var isSpecial = [256]bool{'{': true, '}': true, '\\': true}

// nextSpecial returns the index of the first brace or backslash, or len(s).
func nextSpecial(s string) int {
	for i := range len(s) {
		if isSpecial[s[i]] {
			return i
		}
	}
	return len(s)
}

func checkTemplate(c *Call, arg int) error {
	const code, escapeHint = diag.FormatTemplate, `write a brace as \{ or \} (in a JSON file, \\{ or \\})`
	unknown := c.Args[arg].RequireAll()
	if unknown != nil && c.Args[arg].Holes() == nil { // there is no telling its own braces from a placeholder's
		return unknown
	}
	template, placeholders := templateOf(c.Args[arg]), 0
	for i := nextSpecial(template); i < len(template); i += 2 + nextSpecial(template[i+2:]) {
		switch {
		case strings.HasPrefix(template[i:], "{}"):
			placeholders++
		case template[i] == '{' && strings.HasSuffix(template[:i], "$"):
			return c.ArgErrorf(arg, "the template has a { that is not part of {}").
				with(code, "if ${...} is a placeholder that a deployment fills in, put its value here; otherwise "+escapeHint)
		case template[i] == '{':
			return c.ArgErrorf(arg, "the template has a { that is not part of {}").with(code, escapeHint)
		case template[i] == '}':
			return c.ArgErrorf(arg, "the template has a } that is not part of {}").with(code, escapeHint)
		case i == len(template)-1:
			return c.ArgErrorf(arg, "the template ends in a backslash").with(code, `write a backslash as \\`)
		}
	}
	if values := len(c.Args) - 1; values > placeholders && unknown != nil {
		return unknown // what fills it may bring more {}
	} else if values != placeholders {
		return c.ArgErrorf(arg, "the template has %s, but got %s",
			wording.Count(placeholders, "placeholder"), wording.Count(values, "value")).with(code, "give one value for each {}")
	}
	return nil
}

var stringSplit = Func{
	Name:      "States.StringSplit",
	Doc:       "Splits a string at each of the given characters.",
	Params:    []Param{{Name: "text", Type: String, TypeHint: stringifyHint}, {Name: "delimiters", Type: String}},
	Returns:   Array,
	Relation:  PiecesOfText,
	Elements:  String,
	IndexHint: droppedPieces,
	Notes: []string{
		"Every character of delimiters separates on its own: ', ' splits at commas and at spaces.",
		"Empty pieces are dropped, which shifts the indexes of an ARN that has empty fields. Nothing is trimmed.",
	},
	Examples: []Example{
		{`States.StringSplit('a=b;c', ';=')`, "", `["a","b","c"]`},
		{`States.StringSplit('arn:aws:s3:::shelf', ':')`, "", `["arn","aws","s3","shelf"]`},
	},
	JSONata: Twin{
		Form: "$split(text, separator)",
		Differences: []string{
			"The separator is one whole string. For any of several characters, give a regular expression.",
			"Empty pieces are kept, so the indexes of an ARN's fields do not shift.",
		},
		Expr: "$split('a=b;c', /[;=]/)",
	},
	Run: func(c *Call) (value.Value, error) {
		text, delimiters := c.Args[0].Text(), newSplitter(c.Args[1].Text())
		var room [8]value.Value
		pieces, size := room[:0], 0
		for text != "" {
			at, width := delimiters.next(text)
			if at > 0 {
				pieces = append(pieces, value.String(text[:at]))
				size += at + len(`"",`)
			}
			if err := c.reserve(size); err != nil {
				return value.Value{}, err
			}
			text = text[at+width:]
		}
		c.Steps += len(pieces) + c.Args[0].Size()/bytesPerStep
		return value.Array(pieces...), nil
	},
}

func droppedPieces(args []value.Value) string {
	text, delimiters, dropped := args[0].Text(), newSplitter(args[1].Text()), 0
	for width := 1; width > 0; {
		var at int
		if at, width = delimiters.next(text); at == 0 {
			dropped++
		}
		text = text[at+width:]
	}
	if dropped == 0 {
		return ""
	}
	return "States.StringSplit dropped " + wording.Count(dropped, "empty piece") + ", which moves the later ones down"
}

// A splitter finds delimiters.
type splitter struct {
	delimiters string
	set        map[rune]bool // for a list too long to search at every character
}

func newSplitter(delimiters string) splitter {
	s := splitter{delimiters: delimiters}
	if len(delimiters) > 64 {
		s.set = map[rune]bool{}
		for _, r := range delimiters {
			s.set[r] = true
		}
	}
	return s
}

// next returns the place and width of the first delimiter, or else the end of the text.
func (s splitter) next(text string) (at, width int) {
	if len(s.delimiters) == 1 {
		if at = strings.IndexByte(text, s.delimiters[0]); at >= 0 {
			return at, 1
		}
		return len(text), 0
	}
	for at, r := range text {
		if s.set[r] || s.set == nil && strings.ContainsRune(s.delimiters, r) {
			return at, utf8.RuneLen(r)
		}
	}
	return len(text), 0
}
