package intrinsics

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// A Call is one application of a function. Package eval fills it in.
type Call struct {
	Args       []value.Value
	Extensions bool        // they are on
	Rand       rand.Source // nil means unpredictable
	Limits     value.Limits

	// The function may add to these.
	Warnings []*Problem
	Steps    int // work done, in elements visited, which counts against eval's limit

	scratch []byte
}

// bytesPerStep is the text that takes about as long as visiting one element.
const bytesPerStep = 8

// A Problem is a function's complaint about its arguments.
type Problem struct {
	Arg     int // the one to blame, or -1 for the whole call
	Code    diag.Code
	Message string
	Hint    string

	NeedsExtensions bool // with them on, the function would take the argument
}

func (p *Problem) Error() string { return p.Message }

func (p *Problem) with(code diag.Code, hint string) *Problem {
	p.Code, p.Hint = cmp.Or(code, p.Code), hint
	return p
}

// ArgErrorf returns an error that blames argument i, or the call if i is -1.
func (c *Call) ArgErrorf(i int, format string, args ...any) *Problem {
	return &Problem{Arg: i, Code: diag.ArgumentValue, Message: fmt.Sprintf(format, args...)}
}

// Int returns argument i, an [Integer], with its fraction cut off.
func (c *Call) Int(i int) int {
	return int(c.Args[i].Float64())
}

// extension reports the use of something that AWS lacks: a warning if the extensions
// are on, and an error otherwise.
func (c *Call) extension(p *Problem) error {
	if !c.Extensions {
		p.NeedsExtensions = true
		return p
	}
	p.Code, p.Message = diag.Extension, p.Message+", so on AWS this fails; sfnx evaluates it as an extension"
	c.Warnings = append(c.Warnings, p)
	return nil
}

// random returns the call's source of randomness.
func (c *Call) random() *rand.Rand {
	if c.Rand == nil {
		return rand.New(unpredictable{})
	}
	return rand.New(c.Rand)
}

type unpredictable struct{}

func (unpredictable) Uint64() uint64 { return rand.Uint64() }

// text returns the string in buf, which grew from c.scratch, and keeps the
// memory for the next call. Text made from an unknown argument is unknown too.
func (c *Call) text(buf []byte) value.Value {
	c.Steps += len(buf) / bytesPerStep
	if cap(buf) <= 64<<10 {
		c.scratch = buf[:0]
	}
	for _, arg := range c.Args {
		if !arg.IsKnown() {
			cause, _ := errors.AsType[value.Placeholder](arg.RequireAll())
			return cause.Derive(string(buf))
		}
	}
	return value.StringFromBytes(buf)
}

// reserve refuses a result of this size before its memory is spent.
func (c *Call) reserve(size int) error {
	if limit := cmp.Or(c.Limits.Bytes, value.DefaultMaxBytes); size > limit {
		return fmt.Errorf("%w: the result is larger than the limit of %s", value.ErrLimit, wording.Bytes(limit))
	}
	return nil
}
