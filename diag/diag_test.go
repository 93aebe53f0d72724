package diag_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sfnx/sfnx/diag"
)

func ExampleDiagnostic_Detail() {
	site := diag.Site{Pointer: "/Parameters/id.$", Source: "$.order.di"}
	d := diag.New(diag.Fails, diag.MissingPath, `$.order has no key "di"`, `did you mean "id"?`).In(site, diag.Span{Start: 7, End: 10})
	fmt.Println(d)
	fmt.Print(d.Detail(80))
	// Output:
	// /Parameters/id.$: 1:8: $.order has no key "di"
	//   $.order.di
	//          ^^^
	//   hint: did you mean "id"?
}

func TestAllFindsTheOutermostErrorsHoweverTheyAreWrapped(t *testing.T) {
	inner := &diag.Error{Name: "inner"}
	a, b := &diag.Error{Name: "a", Err: inner}, &diag.Error{Name: "b"}
	both := errors.Join(a, errors.ErrUnsupported, fmt.Errorf("second: %w", b))

	assert.Equal(t, []*diag.Error{a, b}, diag.All[*diag.Error](both))
	assert.Equal(t, []*diag.Error{a, b}, diag.All[*diag.Error](fmt.Errorf("compiling: %w", both)))
	assert.Empty(t, diag.All[*diag.Error](nil))
}
