about: An item is added, one that is there already is not doubled, and one is ticked off.
steps:
  - say: put oat cakes on the shopping list
    calls: todo.add_item todo.shopping_list item=oat cakes
    thread:
      - Adding “oat cakes” to the shopping list.
      - "Confirmed: “oat cakes” is on the shopping list."
  - say: add milk to the shopping list
    thread:
      - “Milk” is already on the shopping list, so I sent nothing.
      - "Confirmed: “Milk” is on the shopping list."
  - say: tick off apples
    calls: todo.update_item todo.shopping_list item=2 status=completed
    thread:
      - Ticking “Apples” off the shopping list.
      - "Confirmed: “Apples” is off the shopping list."
