"""In place of the stock hook, which bundles every nltk_data folder on the machine."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("nltk", includes=["VERSION"])
