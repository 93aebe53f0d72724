package source

import (
	"bytes"
	"errors"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// parseJSON reads JSON in which placeholders may stand outside strings.
func (f *file) parseJSON(src text, values map[string]string) (*node, *diag.Error) {
	src = f.quotePlaceholders(src, values)
	whole, err := value.Limits{}.ParseString(src.s)
	if err != nil {
		refusal, _ := errors.AsType[*value.ParseError](err)
		if errors.Is(err, value.ErrLimit) {
			return nil, f.limitAt(src.at(refusal.Offset), refusal.Message)
		}
		offset, message := src.at(refusal.Offset), "this is not valid JSON: "+refusal.Message
		if strings.HasSuffix(src.s[:refusal.Offset], `}"`) && f.holdsPlaceholder(src.s[max(refusal.Offset-longestPlaceholder, 0):refusal.Offset]) ||
			strings.HasPrefix(src.s[refusal.Offset:], `"${`) && strings.HasPrefix(f.text[offset:], "${") { // it touches a bare placeholder
			return nil, f.cannotRead(offset, ErrUnrendered, message, "a placeholder can stand for one whole value; for anything else, it must be given its text")
		}
		return nil, f.errorAt(offset, message)
	}
	if _, isMachine := whole.Get("States"); isMachine && whole.Size() > asl.LargestDefinition {
		return nil, f.pastQuota(src.at(0))
	} else if hasTooManyValues(src.s, ",", "[") {
		return nil, f.tooManyValues()
	}
	options := []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
	return readNode(jsontext.NewDecoder(bytes.NewBufferString(src.s), options...), src), nil
}

// readNode reads one value of text that is known to be valid.
func readNode(d *jsontext.Decoder, src text) *node {
	opening := d.PeekKind()
	if opening == '{' || opening == '[' {
		_, _ = d.ReadToken()
		end := int(d.InputOffset())
		n := &node{kind: value.KindArray, text: src.slice(end-1, end)}
		if opening == '{' {
			n.kind = value.KindObject
		}
		for next := d.PeekKind(); next != '}' && next != ']'; next = d.PeekKind() {
			if opening == '{' {
				n.keys = append(n.keys, readNode(d, src))
			}
			n.items = append(n.items, readNode(d, src))
		}
		_, _ = d.ReadToken()
		return n
	}
	raw, _ := d.ReadValue()
	end := int(d.InputOffset())
	start := end - len(raw)
	scalar, _ := value.Limits{}.ParseString(src.s[start:end])
	n := &node{kind: scalar.Kind(), scalar: scalar}
	if n.kind != value.KindString {
		n.text = src.slice(start, end)
		return n
	}
	content := scalar.Text()
	n.text = text{content, func(i int) int { return src.at(start + 1 + align(src.s[start+1:end], content, i, true)) }}
	return n
}

// quotePlaceholders makes JSON of a template. Outside strings, a placeholder
// becomes its value's text, or else a string. Inside, its quotes are escaped.
func (f *file) quotePlaceholders(src text, values map[string]string) text {
	if !strings.Contains(src.s, "${") {
		return src
	}
	var pieces []text
	done, inString := 0, false
	for i := 0; i < len(src.s); i++ {
		switch src.s[i] {
		case '\\':
			i++
		case '"':
			inString = !inString
		case '$':
			end := i + f.placeholderLength(src.s[i:])
			found := src.s[i:end]
			if found == "" || inString && strings.Count(found, `"`) == strings.Count(found, `\"`) {
				continue
			}
			replacement := value.String(found).String()
			if inString {
				replacement = replacement[1 : len(replacement)-1]
			} else if given, ok := values[f.nameIn(found)]; ok {
				replacement = given
			}
			pieces = append(pieces, src.slice(done, i), src.slice(i, end).standIn(replacement))
			done, i = end, end-1
		}
	}
	return concat(append(pieces, src.slice(done, len(src.s))))
}
