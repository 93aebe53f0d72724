package history

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/internal/display"
)

// A decoder finds the events in JSON, at whatever depth a tool has wrapped them.
type decoder struct {
	found     func(*event) error
	paged     bool // the latest page has a nextToken
	inMessage bool
	plain     bool // the text does not start as JSON does
}

// text decodes a stream of JSON values, or else lines that each end in one.
func (d *decoder) text(r *bufio.Reader) error {
	const lookAhead = 4096
	start, _ := r.Peek(lookAhead)
	if first := strings.TrimSpace(string(start)); strings.HasPrefix(first, "{") || strings.HasPrefix(first, "[") {
		return d.values(r)
	}
	d.plain = len(start) > 0
	for number := 1; ; number++ {
		line, err := r.ReadString('\n')
		if i := strings.Index(line, `{"`); i >= 0 {
			if err := d.message(line[i:]); err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (d *decoder) values(r io.Reader) error {
	in := jsontext.NewDecoder(r, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for {
		if err := d.value(in); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return placed(err, in)
		}
	}
}

// placed words an error with its place in the JSON.
func placed(err error, in *jsontext.Decoder) error {
	if _, isRefusal := errors.AsType[refusal](err); isRefusal {
		return err
	}
	pointer := in.StackPointer()
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		pointer, err = wrong.JSONPointer, errors.New("the value has the wrong type")
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the JSON stops short")
	} else if malformed, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		err = malformed.Err
	}
	return fmt.Errorf("at %s, byte %d: %w", display.Cut("/"+strings.TrimPrefix(string(pointer), "/"), 120), in.InputOffset(), err)
}

// message decodes the text of a log event. A log may also hold other text, which is passed over.
func (d *decoder) message(text string) error {
	if d.inMessage || !strings.HasPrefix(text, "{") || !strings.Contains(text, `"execution_arn"`) {
		return nil
	}
	return (&decoder{found: d.found, inMessage: true}).values(strings.NewReader(text))
}

func (d *decoder) value(in *jsontext.Decoder) error {
	switch in.PeekKind() {
	case '{':
		return d.object(in)
	case '[':
		return each(in, ']', func() error { return d.value(in) })
	case '"':
		token, err := in.ReadToken()
		if err != nil {
			return err
		}
		return d.message(token.String())
	}
	return in.SkipValue()
}

// each calls read until the array or object that starts here is at its end.
func each(in *jsontext.Decoder, end jsontext.Kind, read func() error) error {
	_, err := in.ReadToken()
	for err == nil && in.PeekKind() != end {
		err = read()
	}
	if err == nil {
		_, err = in.ReadToken()
	}
	return err
}

// object decodes an event, or something that holds events.
func (d *decoder) object(in *jsontext.Decoder) error {
	e, hasType, isPage, token := new(event), false, false, ""
	err := each(in, '}', func() error {
		name, err := scalar(in)
		if err != nil {
			return err
		}
		var text string
		switch name = strings.ToLower(name); name { // some SDKs start names with a capital
		case "events", "logevents":
			isPage = true
			return d.value(in)
		case "message", "@message":
			return d.value(in)
		case "nexttoken":
			token, err = scalar(in)
		case "execution_arn":
			e.execution, err = scalar(in)
		case "type":
			text, err = scalar(in)
			e.subject, e.verb = classify(text)
			hasType = true
		case "id":
			e.id, err = id(in)
		case "previouseventid", "previous_event_id":
			e.previous, err = id(in)
		case "timestamp", "event_timestamp":
			if text, err = scalar(in); err == nil {
				e.time, err = parseTime(text)
			}
		default:
			// Some SDKs write null for each kind of details that an event lacks.
			if (name == "details" || strings.HasSuffix(name, "eventdetails")) && in.PeekKind() != 'n' {
				return json.UnmarshalDecode(in, &e.details, json.MatchCaseInsensitiveNames(true))
			}
			return in.SkipValue()
		}
		return err
	})
	if isPage {
		d.paged = token != ""
	}
	if err != nil || !hasType {
		return err
	}
	return d.found(e)
}

// scalar returns the text of a string or a number, and "" for null.
func scalar(in *jsontext.Decoder) (string, error) {
	switch token, err := in.ReadToken(); {
	case err != nil || token.Kind() == 'n':
		return "", err
	case token.Kind() == '"' || token.Kind() == '0':
		return token.String(), nil
	}
	return "", errors.New("wanted a string or a number")
}

// id reads the id of an event, which logs give as a string.
func id(in *jsontext.Decoder) (int, error) {
	text, err := scalar(in)
	if err != nil || text == "" {
		return 0, err
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		return 0, errors.New("wanted the number of an event, but found " + display.Cut(text, 60))
	}
	return n, nil
}
