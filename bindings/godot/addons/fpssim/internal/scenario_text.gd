## Adds to a scenario's JSON as text. Godot's own parser would refuse its comments, and could
## change the last bit of its numbers.

# Strings, comments, brackets, and runs of anything else but spaces.
const TOKEN := r'"(?:[^"\\]++|\\.)*+"|//[^\r\n]*|/\*(?s:.*?)\*/|[\[\]{}]|[^\s"/\[\]{}]++'


static func decode(bytes: PackedByteArray) -> String:
	var is_utf16 := bytes.size() >= 2 and bytes.decode_u16(0) in [0xFEFF, 0xFFFE]
	return bytes.get_string_from_utf16() if is_utf16 else bytes.get_string_from_utf8()


## The text with entries at the end of its top-level list of that key. Lines keep their numbers, and
## text that is no JSON object stays as it is, for the library to report.
static func with_entries(text: String, key: String, entries: Array) -> String:
	var list := JSON.stringify(entries, "", false, true)
	var depth := 0
	var is_in_list := false
	var last := ""
	var before_last := ""
	for found in RegEx.create_from_string(TOKEN).search_all(text):
		var token := found.get_string()
		if token.begins_with("/"):
			continue
		if token == "[" or token == "{":
			depth += 1
			if depth == 2:
				is_in_list = token == "[" and before_last.to_lower() == '"%s"' % key
		elif token == "]" or token == "}":
			depth -= 1
			var comma := "" if last == "[" or last == "{" else ", "
			if depth == 1 and is_in_list:
				return text.insert(found.get_start(), comma + list.substr(1, list.length() - 2))
			if depth == 0 and token == "}":
				return text.insert(found.get_start(), '%s"%s": %s' % [comma, key, list])
		before_last = last
		last = token
	return text
