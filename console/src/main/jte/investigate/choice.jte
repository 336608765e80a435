@param dev.xokepoint.console.investigate.Filters filters
@param String label
@param String name
@param java.util.List<String> words
<label>${label}
  <select name="${name}">
    <option value="">any</option>
    @for(String word : words)
      <option value="${word}" selected="${word.equalsIgnoreCase(filters.get(name).replace('-', '_'))}">${dev.xokepoint.console.web.Words.spaced(word)}</option>
    @endfor
  </select>
</label>
