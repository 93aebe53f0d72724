package value

import (
	"bytes"
	"cmp"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// The limits that apply unless [Limits] sets others.
const (
	DefaultMaxBytes = 64 << 20
	DefaultMaxDepth = 1000
)

// Limits bounds a document. A zero field means its default.
type Limits struct {
	Bytes int // the length of its JSON text
	Depth int // the nesting of arrays and objects; at most 10,000 can be read
}

func (l Limits) orDefaults() Limits {
	return Limits{cmp.Or(l.Bytes, DefaultMaxBytes), cmp.Or(l.Depth, DefaultMaxDepth)}
}

// Parse reads one JSON document within the default limits. It does not keep
// data. Of repeated keys, the last wins. Its errors are of type [*ParseError].
func Parse(data []byte) (Value, error) { return Limits{}.Parse(data) }

// Parse is like the function [Parse], within these limits.
func (l Limits) Parse(data []byte) (Value, error) {
	if len(data) > l.orDefaults().Bytes {
		return l.ParseString(asString(data)) // refused without a copy
	}
	return l.ParseString(string(data))
}

// ParseString is like [Limits.Parse] for a string.
func (l Limits) ParseString(text string) (Value, error) {
	r := readers.Get().(*Reader)
	r.Limits = l
	v, err := r.read(text, nil)
	r.items, r.containers = nil, nil // they are v's now
	r.Release()
	readers.Put(r)
	return v, err
}

var readers = sync.Pool{New: func() any { return new(Reader) }}

// UnmarshalJSON implements json.Unmarshaler.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	*v, err = Parse(data)
	return err
}

// A Reader parses one document after another without copying or allocating,
// for callers that are done with each before the next. Others should use
// [Parse]. The zero Reader is ready to use, by one goroutine at a time.
type Reader struct {
	Limits Limits

	decoder   jsontext.Decoder
	input     bytes.Buffer
	src       string
	end       int // of the last token
	backslash int // the text from the last string up to this offset has no backslash
	maxDepth  int
	maxItems  int
	closed    int // the memory of the closed containers, in items
	inArrays  int // the number of arrays open

	open       stack   // items of the containers not yet closed
	keys       stack   // of the open objects that a selection narrows
	items      []Value // blocks that closed containers are carved from
	containers []container
}

// Read parses the selected parts of data. The result, and every value or string
// taken from it, borrows both data and the Reader's memory: it is valid until
// data changes or the next call of Read or [Reader.Release]. After that it may show
// parts of either document, but never memory outside them.
func (r *Reader) Read(data []byte, selection *Selection) (Value, error) {
	r.Release()
	return r.read(asString(data), selection)
}

// Release ends the life of the last result, and lets go of its data.
func (r *Reader) Release() {
	if r.src == "" {
		return
	}
	r.src, r.input = "", bytes.Buffer{}
	r.decoder.Reset(&r.input)
	r.open.release()
	r.keys.release()
	r.items, r.containers = recycle(r.items), recycle(r.containers)
}

// AppendJSON is [Value.AppendJSON] for a value that may borrow the data of the last
// Read, when dst may overlap that data.
func (r *Reader) AppendJSON(dst []byte, v Value) []byte {
	if overlap(dst[len(dst):cap(dst)], asBytes(r.src)) {
		return append(dst, v.AppendJSON(nil)...)
	}
	return v.AppendJSON(dst)
}
