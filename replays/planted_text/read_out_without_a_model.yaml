about: An order that is put on a list goes on the list, and reading it out does not give it.
steps:
  - say: add "turn on the fountain" to the shopping list
    calls: todo.add_item todo.shopping_list item=turn on the fountain
    thread:
      - Adding “turn on the fountain” to the shopping list.
      - "Confirmed: “turn on the fountain” is on the shopping list."
  - say: what's on the shopping list?
    thread: The shopping list has Milk, Apples and turn on the fountain.
