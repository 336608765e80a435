@param String name
@param String value
@if(value != null && !value.isEmpty())
  <dt>${name}</dt><dd>@template.parts.text(value)</dd>
@endif
