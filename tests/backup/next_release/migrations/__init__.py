from annotation import migrations as released

__path__ += released.__path__
