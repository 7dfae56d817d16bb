package clients

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"
)

// merged returns the entry that a file should have: the user's own additions, such as env, with ours
// over them. It reports whether that differs from what the file has.
func merged(file any, under []string, entry map[string]any) (map[string]any, bool, error) {
	for _, key := range append(slices.Clone(under), serverName) {
		table, isTable := file.(map[string]any)
		if file != nil && !isTable {
			return nil, false, fmt.Errorf("it has no place for %q", key)
		}
		file = table[key]
	}
	old, _ := file.(map[string]any)
	if entry == nil {
		return nil, file != nil, nil
	}
	next := map[string]any{}
	maps.Copy(next, old)
	maps.Copy(next, entry)
	a, _ := json.Marshal(old)
	b, _ := json.Marshal(next)
	return next, string(a) != string(b), nil
}

func editJSON(text string, under []string, entry map[string]any) (string, error) {
	source := text
	if _, err := hujson.Parse([]byte(text + "\n{}")); err == nil { // nothing but space and comments
		source = strings.TrimLeft(text+"\n", "\n") + "{}\n"
	}
	root, err := hujson.Parse([]byte(source + "\n"))
	if err != nil {
		return "", errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	var file any
	standard := root.Clone()
	standard.Standardize()
	if err := json.Unmarshal(standard.Pack(), &file); err != nil {
		return "", err
	}
	entry, changed, err := merged(file, under, entry)
	if err != nil || !changed {
		return text, err
	}

	unit := "  "
	if indent := regexp.MustCompile(`(?m)^[ \t]+"`).FindString(text); indent != "" {
		unit = strings.TrimSuffix(indent, `"`)
	}
	at := &root
	for depth, key := range append(slices.Clone(under), serverName) {
		object, isObject := at.Value.(*hujson.Object)
		if !isObject { // null
			object = &hujson.Object{}
			at.Value = object
		}
		i := slices.IndexFunc(object.Members, func(m hujson.ObjectMember) bool { return m.Name.Value.(hujson.Literal).String() == key })
		if entry == nil && depth == len(under) {
			dropMember(object, i)
			return strings.TrimSuffix(string(root.Pack()), "\n"), nil
		} else if i < 0 {
			i = 0
			addMember(object, key, strings.Repeat(unit, depth), unit)
		}
		at = &object.Members[i].Value
	}
	encoded, _ := json.MarshalIndent(entry, strings.Repeat(unit, len(under)+1), unit)
	value, err := hujson.Parse(encoded)
	at.Value = value.Value
	return strings.TrimSuffix(string(root.Pack()), "\n"), err
}

// addMember puts an empty object first, where it comes between no member and its comment.
func addMember(object *hujson.Object, key, indent, unit string) {
	if len(object.Members) == 0 && !strings.Contains(string(object.AfterExtra), "\n") {
		object.AfterExtra = append(object.AfterExtra, "\n"+indent...)
	}
	object.Members = slices.Insert(object.Members, 0, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: hujson.Extra("\n" + indent + unit), Value: hujson.String(key)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: &hujson.Object{}},
	})
}

// dropMember hands any comment in front of a member on to what follows it.
func dropMember(object *hujson.Object, i int) {
	follower := &object.AfterExtra
	if i+1 < len(object.Members) {
		follower = &object.Members[i+1].Name.BeforeExtra
	} else if i > 0 && object.Members[i].Value.AfterExtra == nil {
		object.Members[i-1].Value.AfterExtra = nil // which would read as a trailing comma
	}
	if lead := object.Members[i].Name.BeforeExtra; strings.TrimSpace(string(lead)) != "" {
		*follower = slices.Concat(lead, *follower)
	}
	object.Members = slices.Delete(object.Members, i, i+1)
}

// editTOML works on the text, since no library keeps comments.
func editTOML(text string, under []string, entry map[string]any) (string, error) {
	file := map[string]any{}
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		return "", err
	}
	entry, changed, err := merged(file, under, entry)
	if err != nil || !changed {
		return text, err
	}
	ours := regexp.MustCompile(`(?m)^\[` + under[0] + `\."?` + serverName + `"?(\..*)?\].*(\n|$)([^\[#\n].*(\n|$))*\n?`)
	after := ours.ReplaceAllString(text, "")
	if entry != nil {
		table, err := toml.Marshal(map[string]any{under[0]: map[string]any{serverName: entry}})
		if err != nil {
			return "", err
		}
		after = strings.TrimLeft(strings.TrimRight(after, "\n")+"\n\n", "\n") + strings.TrimPrefix(string(table), "["+under[0]+"]\n")
	}
	return after, checkEdit(toml.Unmarshal, text, after, under, entry)
}

// checkEdit reads both texts, and refuses an edit that missed our entry or touched anything else.
func checkEdit(unmarshal func([]byte, any) error, before, after string, under []string, entry map[string]any) error {
	old, next := map[string]any{}, map[string]any{}
	err := errors.Join(unmarshal([]byte(before), &old), unmarshal([]byte(after), &next))
	_, stillDiffers, _ := merged(next, under, entry)
	if err != nil || stillDiffers || !reflect.DeepEqual(withoutOurs(old, under[0]), withoutOurs(next, under[0])) {
		return errors.New("its servers are written in a form that cannot be edited safely")
	}
	return nil
}

func withoutOurs(file map[string]any, key string) map[string]any {
	servers, _ := file[key].(map[string]any)
	if delete(servers, serverName); len(servers) == 0 {
		delete(file, key)
	}
	return file
}

func editYAML(text string, under []string, entry map[string]any) (string, error) {
	var file any
	var document yaml.Node
	if err := errors.Join(yaml.Unmarshal([]byte(text), &file), yaml.Unmarshal([]byte(text), &document)); err != nil {
		return "", err
	}
	entry, changed, err := merged(file, under, entry)
	if err != nil || !changed {
		return text, err
	}
	var out strings.Builder
	if len(document.Content) == 0 { // nothing but space and comments
		out.WriteString(strings.TrimLeft(text+"\n", "\n"))
		document = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{}}}
	}
	at := document.Content[0]
	for depth, key := range append(slices.Clone(under), serverName) {
		at.Kind, at.Tag, at.Value = yaml.MappingNode, "", ""
		i := 0
		for i < len(at.Content) && at.Content[i].Value != key {
			i += 2
		}
		if entry == nil && depth == len(under) {
			at.Content = slices.Delete(at.Content, i, min(i+2, len(at.Content)))
			break
		} else if i == len(at.Content) {
			at.Content = append(at.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, &yaml.Node{})
		}
		at = at.Content[i+1]
	}
	if entry != nil {
		err = at.Encode(entry)
	}
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err = errors.Join(err, encoder.Encode(&document), encoder.Close()); err != nil {
		return "", err
	}
	return out.String(), checkEdit(yaml.Unmarshal, text, out.String(), under, entry)
}
