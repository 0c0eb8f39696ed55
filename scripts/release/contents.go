package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"beamscope/assets/icon"
	"beamscope/internal/version"

	"github.com/tc-hib/winres"
	winversion "github.com/tc-hib/winres/version"
)

// member is a file in an archive.
type member struct {
	name string
	data []byte
	mode fs.FileMode
}

// readManual returns the README, the licence and the docs with their pictures.
func readManual(repository fs.FS) ([]member, error) {
	var members []member
	for _, top := range []string{"README.md", "LICENSE", "docs"} {
		err := fs.WalkDir(repository, top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(repository, name)
			members = append(members, member{name, data, 0o644})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return members, nil
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// licenceNotices gathers the licences of Go and of every module in the build, as they ask of a binary copy.
func licenceNotices(env []string) ([]byte, error) {
	list, err := goTool(env, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", ".")
	if err != nil {
		return nil, err
	}
	goRoot, err := goTool(env, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules := append(strings.Split(list, "\n"), "Go "+goRoot)
	slices.Sort(modules)
	notices := []byte("Beamscope includes the following software.\n")
	for _, module := range slices.Compact(modules) {
		name, folder, _ := strings.Cut(module, " ")
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.IsDir() || !licenceName.MatchString(entry.Name()) {
				continue
			}
			text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			notices = fmt.Appendf(notices, "\n==== %s ====\n\n%s", name, text)
		}
	}
	return notices, nil
}

// withResources gives a Windows program the icon and the details that Explorer shows.
func withResources(program []byte) ([]byte, error) {
	picture, err := winres.NewIconFromImages(icon.Images())
	if err != nil {
		return nil, err
	}
	var resources winres.ResourceSet
	if err := resources.SetIcon(winres.ID(1), picture); err != nil {
		return nil, err
	}
	var details winversion.Info
	details.SetFileVersion(version.Number)
	details.SetProductVersion(version.Number)
	for _, key := range []string{winversion.ProductName, winversion.FileDescription} {
		if err := details.Set(winversion.LangDefault, key, "Beamscope"); err != nil {
			return nil, err
		}
	}
	resources.SetVersionInfo(details)
	var patched bytes.Buffer
	err = resources.WriteToEXE(&patched, bytes.NewReader(program))
	return patched.Bytes(), err
}
