// Command generate refreshes the table of package services from botocore's models:
//
//	go run ./workflow/internal/services/generate BOTOCORE
//
// BOTOCORE is the folder of that Python package. What the table has and
// botocore has since dropped is kept, since definitions may still use it.
package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sfnx/sfnx/workflow/internal/services/table"
)

func main() {
	log.SetFlags(0)
	path := flag.String("table", "workflow/internal/services/table.zip", "the table to refresh")
	date := flag.String("date", time.Now().Format(time.DateOnly), "the date of the models")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: generate [-table FILE] [-date YYYY-MM-DD] BOTOCORE")
	}
	old, err := os.ReadFile(*path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		log.Fatal(err)
	}
	fresh, err := refresh(old, os.DirFS(flag.Arg(0)), *date)
	if err != nil {
		log.Fatalf("refreshing %s from %s: %v", *path, flag.Arg(0), err)
	}
	if err := os.WriteFile(*path, fresh, 0o644); err != nil {
		log.Fatal(err)
	}
}

// refresh returns a table with all that botocore has, and the rest of an old table, which may be nil.
func refresh(old []byte, botocore fs.FS, date string) ([]byte, error) {
	version, err := readVersion(botocore)
	if err != nil {
		return nil, err
	}
	current, err := readModels(botocore)
	if err != nil {
		return nil, err
	}
	former, err := readTable(old)
	if err != nil {
		return nil, fmt.Errorf("the old table: %w", err)
	}
	byName := map[string]*table.Service{}
	for _, s := range slices.Concat(current, former) {
		if name := strings.ToLower(s.Prefix); byName[name] != nil {
			keep(byName[name], s)
		} else {
			byName[name] = s
		}
	}
	var services []*table.Service
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		s := byName[name]
		slices.SortFunc(s.Operations, func(a, b table.Operation) int { return strings.Compare(a.Action, b.Action) })
		services = append(services, s)
	}
	var fresh bytes.Buffer
	err = table.Write(&fresh, fmt.Sprintf("botocore %s (%s)", version, date), services)
	return fresh.Bytes(), err
}

func readVersion(botocore fs.FS) (string, error) {
	text, err := fs.ReadFile(botocore, "__init__.py")
	if err != nil {
		return "", err
	}
	match := regexp.MustCompile(`__version__ = ['"](.+)['"]`).FindSubmatch(text)
	if match == nil {
		return "", errors.New("__init__.py gives no version")
	}
	return string(match[1]), nil
}

func readTable(data []byte) (services []*table.Service, _ error) {
	if data == nil {
		return nil, nil
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	for _, file := range archive.File {
		s, err := table.Read(file)
		if err != nil {
			return nil, err
		}
		services = append(services, s)
	}
	return services, nil
}
