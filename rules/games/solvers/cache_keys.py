from ...ruleset import RuleSet


def table_key(rules: RuleSet, layout: int) -> str:
    """All that a solved table depends on. It serves any number of seats."""
    options = sorted((option.name, rules.option(option.name)) for option in rules.options)
    return ascii(("solved", rules.header.rules, rules.header.version, options, layout))
