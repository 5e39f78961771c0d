rules:
  unpinned-uses:
    config:
      policies:
        # GitHub's own actions and the Python Packaging Authority's go by their release tags.
        actions/*: ref-pin
        pypa/*: ref-pin
