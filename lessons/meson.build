lesson_files = files('order.txt', 'iris.csv', 'ring.csv')
foreach name : import('fs').read('order.txt').split()
  lesson_files += files(name + '.yaml')
endforeach
