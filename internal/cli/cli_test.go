package cli

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"beamscope": func() { os.Exit(Run(context.Background(), os.Args[1:], os.Stdout, os.Stderr)) },
	})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0") // or each command takes a second under the race detector
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": scriptStatus, "refuses": scriptRefuses, "json": scriptJSON,
		},
	})
}

// scriptStatus is "status N ARG…": beamscope ARG… must exit with N.
func scriptStatus(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec("beamscope", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// scriptRefuses is "refuses TEXT ARG…": beamscope ARG… must exit with 2, and print only one line of error that holds TEXT.
func scriptRefuses(ts *testscript.TestScript, _ bool, args []string) {
	scriptStatus(ts, false, append([]string{"2"}, args[1:]...))
	if line := ts.ReadFile("stderr"); strings.Count(line, "\n") != 1 || !strings.Contains(line, args[0]) || ts.ReadFile("stdout") != "" {
		ts.Fatalf("want only one line of error, holding %q", args[0])
	}
}

// scriptJSON is "json PATH VALUE [TOLERANCE]". PATH is keys and indices, parted
// by "/", into the last output; JSON Lines count as a list, and a list has a "length".
func scriptJSON(ts *testscript.TestScript, _ bool, args []string) {
	var documents []any
	for decoder := json.NewDecoder(strings.NewReader(ts.ReadFile("stdout"))); decoder.More(); {
		var document any
		ts.Check(decoder.Decode(&document))
		documents = append(documents, document)
	}
	value := any(documents)
	if len(documents) == 1 {
		value = documents[0]
	}
	for step := range strings.SplitSeq(args[0], "/") {
		var found bool
		if value, found = child(value, step); !found {
			ts.Fatalf("there is no %s in %s", step, args[0])
		}
	}
	got, err := json.Marshal(value)
	ts.Check(err)
	matches := string(got) == args[1]
	if len(args) == 3 {
		number := func(text string) float64 {
			n, err := strconv.ParseFloat(text, 64)
			ts.Check(err)
			return n
		}
		matches = math.Abs(number(string(got))-number(args[1])) <= number(args[2])
	}
	if !matches {
		ts.Fatalf("%s is %s, want %s", args[0], got, args[1:])
	}
}

func child(value any, step string) (any, bool) {
	switch parent := value.(type) {
	case map[string]any:
		value, found := parent[step]
		return value, found
	case []any:
		if step == "length" {
			return len(parent), true
		}
		if i, err := strconv.Atoi(step); err == nil && i < len(parent) {
			return parent[i], true
		}
	}
	return nil, false
}
