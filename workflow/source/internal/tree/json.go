package tree

import (
	"bytes"
	"errors"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// ReadJSON reads JSON in which placeholders may stand outside strings. Such a one is
// replaced by the text that fill has for it, or else read as a string. Fill may be nil.
func ReadJSON(src Text, placeholders Placeholders, fill func(placeholder string) (string, bool)) (*Node, *diag.Error) {
	src = quotePlaceholders(src, placeholders, fill)
	whole, err := value.Limits{}.ParseString(src.S)
	if err != nil {
		refusal, _ := errors.AsType[*value.ParseError](err)
		if errors.Is(err, value.ErrLimit) {
			return nil, PastLimit(src.At(refusal.Offset), refusal.Message)
		}
		at, message := src.At(refusal.Offset), "this is not valid JSON: "+refusal.Message
		if strings.HasSuffix(src.S[:refusal.Offset], `}"`) && placeholders.Holds(src.S[max(refusal.Offset-longestPlaceholder, 0):refusal.Offset]) ||
			strings.HasPrefix(src.S[refusal.Offset:], `"${`) && strings.HasPrefix(at.File.Text[at.Offset:], "${") { // it touches a bare placeholder
			return nil, Unsupported(at, ErrUnrendered, message, "a placeholder can stand for one whole value; for anything else, it must be given its text")
		}
		return nil, Broken(at, message)
	}
	if _, isMachine := whole.Get("States"); isMachine && whole.Size() > asl.LargestDefinition {
		return nil, PastQuota(src.At(0))
	}
	if err := checkCount(src, ",", "["); err != nil {
		return nil, err
	}
	options := []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
	return readNode(jsontext.NewDecoder(bytes.NewBufferString(src.S), options...), src), nil
}

// readNode reads one value of text that is known to be valid.
func readNode(d *jsontext.Decoder, src Text) *Node {
	opening := d.PeekKind()
	if opening == '{' || opening == '[' {
		_, _ = d.ReadToken()
		end := int(d.InputOffset())
		n := &Node{Kind: value.KindArray, Text: src.Slice(end-1, end)}
		if opening == '{' {
			n.Kind = value.KindObject
		}
		for next := d.PeekKind(); next != '}' && next != ']'; next = d.PeekKind() {
			if opening == '{' {
				n.Keys = append(n.Keys, readNode(d, src))
			}
			n.Items = append(n.Items, readNode(d, src))
		}
		_, _ = d.ReadToken()
		return n
	}
	raw, _ := d.ReadValue()
	end := int(d.InputOffset())
	start := end - len(raw)
	scalar, _ := value.Limits{}.ParseString(src.S[start:end])
	n := &Node{Kind: scalar.Kind(), Scalar: scalar}
	if n.Kind != value.KindString {
		n.Text = src.Slice(start, end)
		return n
	}
	content := scalar.Text()
	n.Text = Text{content, func(i int) Pos { return src.At(start + 1 + align(src.S[start+1:end], content, i, true)) }}
	return n
}

// quotePlaceholders makes JSON of a template. Outside strings, a placeholder
// becomes its value's text, or else a string. Inside, its quotes are escaped.
func quotePlaceholders(src Text, placeholders Placeholders, fill func(string) (string, bool)) Text {
	if !strings.Contains(src.S, "${") {
		return src
	}
	var pieces []Text
	done, inString := 0, false
	for i := 0; i < len(src.S); i++ {
		switch src.S[i] {
		case '\\':
			i++
		case '"':
			inString = !inString
		case '$':
			end := i + placeholders.Length(src.S[i:])
			found := src.S[i:end]
			if found == "" || inString && strings.Count(found, `"`) == strings.Count(found, `\"`) {
				continue
			}
			replacement := value.String(found).String()
			if inString {
				replacement = replacement[1 : len(replacement)-1]
			} else if fill != nil {
				if given, ok := fill(found); ok {
					replacement = given
				}
			}
			pieces = append(pieces, src.Slice(done, i), src.Slice(i, end).StandIn(replacement))
			done, i = end, end-1
		}
	}
	return Concat(append(pieces, src.Slice(done, len(src.S))))
}
