package asl

import (
	"math"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
)

// This file compiles the fields by which a Map state reads from S3 and writes to it.

// A Reader is an ItemReader.
type Reader struct {
	Resource             Resource
	Parameters, MaxItems *Expr
	Flattens             bool // it lists files, and reads the items of each

	// What is known of each item.
	Keys   []string // all that it can have; nil if they are not known
	IsText bool     // its members are all strings
}

// A Transformation is what a Map state makes of its children's outputs.
type Transformation string

// The transformations.
const (
	Compact Transformation = "COMPACT" // an array of them
	Flatten Transformation = "FLATTEN" // the same, with each array among them spliced in
	Records Transformation = "NONE"    // an array of a record for each child
)

// A Writer is a ResultWriter.
type Writer struct {
	Exports        bool // the results go to S3, and the state's result says where
	Parameters     *Expr
	Transformation Transformation
}

func (f *fields) reader() *Reader {
	f.require("Resource")
	r := &Reader{Resource: f.resource(), Parameters: f.payload(f.state.language.payloadField())}
	arn := r.Resource.ARN
	if r.Resource.IsKnown && !strings.HasSuffix(arn, ":s3:getObject") && !strings.HasSuffix(arn, ":s3:listObjectsV2") {
		f.refuse(f.at("Resource"), diag.FieldValue, "an ItemReader's Resource must end in :s3:getObject or :s3:listObjectsV2")
	}
	if config := f.child("ReaderConfig"); config != nil {
		r.MaxItems = config.limit("MaxItems", integers(0, 100_000_000))
		if e := r.MaxItems; e != nil && !e.IsLiteral() && !f.state.IsJSONata() { // the reader itself refuses a negative one
			e.Domain = integers(math.Inf(-1), math.Inf(1))
		}
		r.Flattens = config.tolerant().fileFormat() // the file is mocked, so its format may stay unknown
		format, _ := config.object.Get("InputType")
		headers, _ := config.object.Get("CSVHeaders")
		r.IsText = format.Text() == "CSV"
		if r.IsText && headers.IsKnown() {
			for i := range headers.Len() {
				r.Keys = append(r.Keys, headers.Index(i).Text())
			}
		}
	}
	if strings.HasSuffix(arn, ":s3:listObjectsV2") && !r.Flattens {
		r.Keys = []string{"Etag", "Key", "LastModified", "Size", "StorageClass"} // as AWS's guide shows them
	}
	f.done("ItemReader")
	return r
}

// fileFormat checks the fields of a ReaderConfig that describe the file, and reports
// whether it asks for LOAD_AND_FLATTEN.
func (f *fields) fileFormat() (flattens bool) {
	inputType := oneOf(f, "InputType", "CSV", "JSON", "JSONL", "MANIFEST", "PARQUET")
	headers := oneOf(f, "CSVHeaderLocation", "FIRST_ROW", "GIVEN")
	flattens = oneOf(f, "Transformation", "NONE", "LOAD_AND_FLATTEN") == "LOAD_AND_FLATTEN"
	oneOf(f, "CSVDelimiter", "COMMA", "SEMICOLON", "PIPE", "SPACE", "TAB")
	oneOf(f, "ManifestType", "ATHENA_DATA", "S3_INVENTORY")
	f.get("CSVHeaders", value.KindArray)
	pointer, ok := f.get("ItemsPointer", value.KindString)
	computed := !pointer.IsKnown() || f.state.language.isComputed(pointer)
	if ok && !computed && !strings.HasPrefix(pointer.Text(), "/") {
		f.refuse(f.at("ItemsPointer"), diag.FieldValue, "ItemsPointer is a JSON Pointer, so it must start with /")
	}
	if inputType == "CSV" {
		f.require("CSVHeaderLocation")
	}
	if headers == "GIVEN" {
		f.require("CSVHeaders")
	}
	if flattens {
		f.require("InputType")
	}
	for _, name := range []string{"CSVHeaderLocation", "CSVHeaders", "CSVDelimiter", "ManifestType"} {
		if f.has(name) && (inputType == "JSON" || inputType == "JSONL" && name != "ManifestType") {
			f.refuseKey(f.at(name), diag.ConflictingFields, name+" does not go with the InputType "+inputType)
		}
	}
	f.done("ReaderConfig")
	return flattens
}

func (f *fields) writer() *Writer {
	w := &Writer{Exports: f.resource().ARN != "", Parameters: f.payload(f.state.language.payloadField())}
	if config := f.child("WriterConfig"); config != nil {
		if w.Exports { // the files are not written, so their format may stay unknown
			config = config.tolerant()
		}
		w.Transformation = oneOf(config, "Transformation", Records, Compact, Flatten)
		oneOf(config, "OutputType", "JSON", "JSONL")
		config.done("WriterConfig")
	}
	f.done("ResultWriter")
	return w
}
