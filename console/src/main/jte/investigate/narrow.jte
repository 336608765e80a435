@param dev.xokepoint.console.investigate.Filters filters
@param String name
@param String value
@if(!value.isEmpty())<a class="narrows" href="${filters.with(name, value).url()}" title="Only this ${name}">@template.parts.text(value)</a>@endif
