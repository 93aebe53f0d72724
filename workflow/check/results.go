package check

import (
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

func resultOutput() Rule {
	return Rule{diag.ResultOutput, diag.Suspect, "OutputPath reads a key of the task's result at the top, though ResultPath has put the result below it.", func(p *pass) {
		for _, s := range p.States {
			if s.Resource.Integration == nil || s.Field("ResultSelector") != nil {
				continue
			}
			resultPath, outputPath := s.Field("ResultPath"), s.Field("OutputPath")
			put, read := firstKey(resultPath), firstKey(outputPath)
			_, ofResult := s.Resource.Integration.Result.Member(read)
			if ofResult && put != "" && put != read && p.analysis.knowsNothingOf(s, read) {
				d := outputPath.Blame(diag.ResultOutput, "OutputPath reads "+read+" from the state's input, since ResultPath puts the result at "+resultPath.Raw.Text(),
					"the result's "+read+" is at "+resultPath.Raw.Text()+"."+read+"; to put only that there, use a ResultSelector")
				d.Kind = diag.Suspect
				p.report(s, d)
			}
		}
	}}
}

// firstKey returns the key of the data that a path field starts with, or "".
func firstKey(e *asl.Expr) string {
	if e == nil {
		return ""
	}
	tree, _ := parser.Parse(e.Raw.Text())
	if path, ok := tree.(*parser.Path); ok && path.Root == parser.Input && len(path.Steps) > 0 {
		return path.Steps[0].Key
	}
	return ""
}

// knowsNothingOf reports whether the analysis can tell neither that a state's input has a key, nor that it lacks it.
func (a *analysis) knowsNothingOf(s *asl.State, key string) bool {
	return !slices.ContainsFunc(a.facts[s].input, func(v *shape.Variant) bool {
		keys, closed := v.Keys()
		return closed || v.Outline() != nil || slices.Contains(keys, key)
	})
}
