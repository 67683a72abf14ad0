# Both hooks run the `ebo` on PATH. They take folders (`args`), not the staged files: a log is checked through its
# bundle's manifest, and a deleted file can break a binding.
- id: ebo-validate
  name: ebo validate
  description: Check each record against its schema and its own rules.
  language: system
  entry: ebo validate
  args: [.]
  pass_filenames: false
  always_run: true
- id: ebo-verify
  name: ebo verify
  description: Validate each record, and follow every binding between them.
  language: system
  entry: ebo verify
  args: [.]
  pass_filenames: false
  always_run: true
