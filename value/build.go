package value

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/internal/wording"
)

const space = " \t\r\n"

// AWS accepts repeated keys, and escapes of lone surrogates. To allow those,
// jsontext must allow bytes that are not UTF-8, which then takes a pass of its own.
var (
	usual   = []jsontext.Options{jsontext.AllowDuplicateNames(true)}
	lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
)

var emptyArray, emptyObject = Array(), Object()

func (r *Reader) read(src string, selection *Selection) (Value, error) {
	limits := r.Limits.orDefaults()
	if len(src) > limits.Bytes {
		return Value{}, limitAt(src, 0, "the document is larger than the limit of "+wording.Bytes(limits.Bytes))
	}
	r.src, r.maxDepth, r.maxItems = src, limits.Depth, limits.items()
	v, err := r.document(selection, usual)
	if _, worded := errors.AsType[*ParseError](err); err == nil || worded {
		return v, err
	}
	if !utf8.ValidString(src) {
		return Value{}, encodingError(src)
	}
	if strings.HasPrefix(src[errorOffset(src, err):], `\u`) {
		v, err = r.document(selection, lenient)
	}
	if _, worded := errors.AsType[*ParseError](err); err == nil || worded {
		return v, err
	}
	return Value{}, syntaxError(src, err)
}

// document reads all of r.src. Here and below, the decoder's errors are passed on as they are.
func (r *Reader) document(selection *Selection, options []jsontext.Options) (v Value, err error) {
	r.end, r.backslash, r.inArrays, r.closed = 0, -1, 0, 0
	r.open.pop(0)
	r.keys.pop(0)
	r.input = *bytes.NewBuffer(asBytes(r.src))
	r.decoder.Reset(&r.input, options...)
	if v, err = r.selected(selection, 0); err != nil {
		return Value{}, err
	}
	if rest := strings.TrimLeft(r.src[r.end:], space); rest != "" {
		return Value{}, trailingError(r.src, r.end, len(r.src)-len(rest))
	}
	return v, nil
}

// peek returns where the next token starts, and its first byte, or 0 at the
// end. Whether the token and its separators are valid is left to the decoder.
func (r *Reader) peek() (start int, first byte) {
	for i := r.end; i < len(r.src); i++ {
		if c := r.src[i]; c > ' ' && c != ',' && c != ':' {
			return i, c
		}
	}
	return len(r.src), 0
}

func (r *Reader) atClose() bool {
	_, first := r.peek()
	return first == ']' || first == '}'
}

// token consumes one token.
func (r *Reader) token() error {
	_, err := r.decoder.ReadToken()
	r.end = int(r.decoder.InputOffset())
	return err
}

func (r *Reader) selected(selection *Selection, depth int) (Value, error) {
	if selection.isEmpty() {
		return Value{}, r.skip(depth)
	}
	start, _ := r.peek()
	return r.value(start, selection, depth)
}

// value reads the value, or the key, that peek has found.
func (r *Reader) value(start int, selection *Selection, depth int) (Value, error) {
	if _, err := r.decoder.ReadToken(); err != nil {
		return Value{}, err
	}
	r.end = int(r.decoder.InputOffset())
	switch first := r.src[start]; first {
	case '"':
		if r.backslash < r.end {
			return r.stringNearBackslash(start), nil
		}
		return quoted(r.src[start+1:r.end-1], false), nil
	case '{', '[':
		switch {
		case depth >= r.maxDepth:
			return Value{}, r.tooDeep(start)
		case r.closed+len(r.open.values) > r.maxItems:
			return Value{}, r.tooMany(start)
		case first == '[':
			return r.array(selection, depth+1)
		case selection.narrows(KindObject):
			return r.narrowedObject(selection, depth+1)
		}
		return r.object(depth + 1)
	case 't', 'f':
		return Bool(first == 't'), nil
	case 'n':
		return Value{}, nil
	}
	return scalar(KindNumber, r.src[start:r.end]), nil
}

// stringNearBackslash returns the string just read, which may hold an escape.
func (r *Reader) stringNearBackslash(start int) Value {
	if r.backslash < start {
		const ahead = 4 << 10 // little of a document may be read, so look no further
		r.backslash = min(r.end+ahead, len(r.src))
		if i := strings.IndexByte(r.src[start:r.backslash], '\\'); i >= 0 {
			r.backslash = start + i
		}
	}
	if r.backslash < r.end {
		return normalized(r.src[start+1 : r.end-1])
	}
	return quoted(r.src[start+1:r.end-1], false)
}

// array, object and narrowedObject read the rest of a container whose bracket was just read.

func (r *Reader) array(selection *Selection, depth int) (_ Value, err error) {
	opening, base := r.end-1, len(r.open.values)
	var each *Selection
	if selection != nil && selection.outline {
		inner := *selection // the arrays inside this one have no head
		each, inner.head = &inner, 0
	} else if selection.narrows(KindArray) {
		each = selection.elements
	}
	head := selection.headLength()
	isEmpty, isBare := each.isEmpty(), each.isBareOutline()
	r.inArrays++
	for start, first := r.peek(); first != ']'; start, first = r.peek() {
		var element Value
		switch {
		case isEmpty || len(r.open.values)-base >= head:
			err = r.skipWhole(depth)
		case isBare && first == '{':
			element, err = emptyObject, r.skipWhole(depth)
		default:
			element, err = r.value(start, each, depth)
		}
		if err != nil {
			return Value{}, err
		}
		r.open.push(element)
		if len(r.open.values)-base == largestBlock {
			r.makeRoom(1)
		}
	}
	r.inArrays--
	if err := r.token(); err != nil {
		return Value{}, err
	}
	if len(r.open.values) == base {
		return emptyArray, nil
	}
	if selection.narrows(KindArray) || len(r.open.values)-base > head {
		opening = r.end // the source has more than the value
	}
	return seal(KindArray, r.close(base, depth), r.src[opening:r.end]), nil
}

func (r *Reader) object(depth int) (Value, error) {
	opening, base := r.end-1, len(r.open.values)
	for start, first := r.peek(); first != '}'; start, first = r.peek() { // keys and values alike
		item, err := r.value(start, nil, depth)
		if err != nil {
			return Value{}, err
		}
		r.open.push(item)
		if len(r.open.values)-base == largestBlock {
			r.makeRoom(2)
		}
	}
	if err := r.token(); err != nil {
		return Value{}, err
	}
	if len(r.open.values) == base {
		return emptyObject, nil
	}
	c := r.close(base, depth)
	c.indexKeys()
	return seal(KindObject, c, r.src[opening:r.end]), nil
}

func (r *Reader) narrowedObject(selection *Selection, depth int) (Value, error) {
	base, keysBase := len(r.open.values), len(r.keys.values)
	var found uint64 // by index in the selection
	for start, first := r.peek(); first != '}'; start, first = r.peek() {
		key, err := r.value(start, nil, depth)
		if err != nil {
			return Value{}, err
		}
		r.keys.push(key)
		if i := selection.find(key); i < 0 {
			err = r.skip(depth)
		} else {
			var member Value
			member, err = r.selected(selection.keys[i].Selection, depth)
			r.open.push(key)
			r.open.push(member)
			found |= 1 << i
		}
		if err != nil {
			return Value{}, err
		}
	}
	if err := r.token(); err != nil {
		return Value{}, err
	}
	keys := r.keys.pop(keysBase)
	if len(keys) == 0 {
		return emptyObject, nil
	}
	isComplete := len(selection.keys) < 64 && found == 1<<len(selection.keys)-1
	if !isComplete {
		r.listEveryKey(base, keys)
	}
	c := r.close(base, depth)
	// If there is one member for each selected key, none repeats, and a narrow object needs no index.
	if n := len(c.items) / 2; !isComplete || n > min(len(selection.keys), narrow) {
		c.indexKeys()
	}
	return seal(KindObject, c, ""), nil
}

// listEveryKey adds the unselected keys, as nulls, to the open members from base on, so
// that a message can say which keys there are. Keys has all of the object's, in order.
func (r *Reader) listEveryKey(base int, keys []Value) {
	end := len(r.open.values) - base // of the members that are yet to move
	r.open.values = append(r.open.values, make([]Value, 2*len(keys)-end)...)
	items := r.open.values[base:]
	for i, key := range slices.Backward(keys) {
		var member Value
		if end > 0 && items[end-2].Is(key) {
			member, end = items[end-1], end-2
		}
		items[2*i], items[2*i+1] = key, member
	}
}
