name: Dobby
