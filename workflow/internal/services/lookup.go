package services

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/wording"
)

// Lookup is [Find] for a name that someone types, which may lack aws-sdk: if no
// optimized integration has that name.
func Lookup(name string) (*Integration, error) {
	r := parseResource(name)
	asSDK := r
	asSDK.sdk = true
	if in := cmp.Or(r.find(), asSDK.find()); in != nil {
		return in, nil
	}
	hint := "sfnx help " + sdkPrefix + " lists the services"
	if right, ok := r.nearest(); ok {
		hint = "did you mean " + right.String() + "?"
	} else if service := cmp.Or(optimizedService(r.service), sdkService(r.service)); service != "" {
		hint = "sfnx help " + service + ": lists the actions"
	}
	return nil, fmt.Errorf("sfnx knows no integration %s; %s", wording.Quote(name), hint)
}

// OtherForms returns the names of the integrations that make the same call, with
// another suffix or of the other kind.
func (in *Integration) OtherForms() (names []string) {
	r := parseResource(in.Name)
	service := sdkService(r.service)
	for _, form := range []resource{{service: optimizedService(service)}, {sdk: true, service: service}} {
		for _, ending := range []suffix{request, job, parsedJob, callback} {
			form.action, form.suffix = r.action, ending
			if form != r && form.find() != nil {
				names = append(names, form.String())
			}
		}
	}
	return names
}

// A Listing holds the names that can follow the start of a Resource.
type Listing struct {
	Start string // such as aws-sdk:s3:
	Names []string
}

// Listings returns the actions of a service under each name that it has, given
// "SERVICE:" or "aws-sdk:SERVICE:". Given "aws-sdk:", it returns the services.
func Listings(start string) (listings []Listing, _ error) {
	if start == sdkPrefix {
		return []Listing{{start, slices.Clone(index().names)}}, nil
	}
	r := parseResource(start)
	service, exact := knownService(r.service)
	if own := optimizedService(r.service); own != "" && !r.sdk {
		listing := Listing{Start: own + ":"}
		for _, call := range slices.Sorted(maps.Keys(optimizedCalls())) {
			if action, ok := strings.CutPrefix(call, listing.Start); ok {
				listing.Names = append(listing.Names, action)
			}
		}
		listings = append(listings, listing)
	}
	if exact {
		listings = append(listings, Listing{sdkPrefix + service + ":", index().services[service]().actions()})
	}
	if listings != nil {
		return listings, nil
	}
	hint := "sfnx help " + sdkPrefix + " lists them"
	if nearest := sdkService(r.service); nearest != "" {
		hint = "did you mean " + nearest + ":?"
	}
	return nil, fmt.Errorf("sfnx knows no service %s; %s", wording.Quote(r.service), hint)
}

// optimizedService returns the name that optimized integrations give a service, or "" if it has none.
func optimizedService(name string) string {
	service, _ := knownService(name)
	for _, row := range optimizedCalls() {
		if row.service == name || modelName(row.service) == service {
			return row.service
		}
	}
	return ""
}
