@param dev.xokepoint.console.investigate.Filters filters
@param String label
@param String name
@param String example
<label>${label} <input name="${name}" value="${filters.get(name)}" placeholder="${example}" autocomplete="off" spellcheck="false"></label>
